//! `mapping/math` and our exports, against NVIDIA's and AMD's headers and libraries.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use redrtc::mapping::{MATH_FUNCTIONS, MATH_VALUES, ROCM_VALUES};
use redrtc_harness::paths;
use regex::Regex;

use crate::support::{compiler, succeeds};

const NVIDIA_S: &str = "#include <cublas_v2.h>\n#include <cublasLt.h>\n#include <cufftXt.h>\n#include <curand.h>\n";
const AMD_S: &str = "#include <rocblas/rocblas.h>\n#include <rocfft/rocfft.h>\n#include <rocrand/rocrand.h>\n\
                     #include <rocsolver/rocsolver.h>\n";

/// Describes each parameter of a function by a word: what it is in our tables, or what it points to.
const DESCRIBE: &str = r#"
#include <cstdio>
#include <string>
#include <type_traits>
template <class T> struct Name { static std::string get() {
    if constexpr (std::is_pointer_v<T>) return "*" + Name<std::remove_cv_t<std::remove_pointer_t<T>>>::get();
    else if constexpr (std::is_enum_v<T>) return "i32";
    else if constexpr (std::is_integral_v<T>) return "i" + std::to_string(8 * sizeof(T));
    else if constexpr (std::is_floating_point_v<T>) return "f" + std::to_string(8 * sizeof(T));
    else return "other"; } };
#define NAME(type, name) template <> struct Name<type> { static std::string get() { return name; } };
template <class R, class... A> void describe(R (*)(A...)) { (printf("%s ", Name<A>::get().c_str()), ...); puts(""); }
"#;

/// Our word for a type, with NVIDIA's name and AMD's.
const TYPES: [[&str; 3]; 10] = [
    ["Handle", "cublasHandle_t", "rocblas_handle"],
    ["Operation", "cublasOperation_t", "rocblas_operation"],
    ["Fill", "cublasFillMode_t", "rocblas_fill"],
    ["Diagonal", "cublasDiagType_t", "rocblas_diagonal"],
    ["Side", "cublasSideMode_t", "rocblas_side"],
    ["DataType", "cudaDataType", "rocblas_datatype"],
    ["f16", "__half", "rocblas_half"],
    ["bf16", "__nv_bfloat16", "rocblas_bfloat16"],
    ["c32", "cuComplex", "rocblas_float_complex"],
    ["c64", "cuDoubleComplex", "rocblas_double_complex"],
];

/// The lines that statements print, with NVIDIA's headers (side 1) or AMD's (side 2).
fn printed(side: usize, statements: impl IntoIterator<Item = String>) -> Vec<String> {
    let names: String = TYPES.iter().map(|names| format!("NAME({}, {:?})\n", names[side], names[0])).collect();
    let (headers, body) = ([NVIDIA_S, AMD_S][side - 1], statements.into_iter().collect::<String>());
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cpp"), format!("{headers}{DESCRIBE}{names}int main() {{ {body} }}")).unwrap();
    succeeds(compiler("c++", folder.path()).args(["-std=c++17", "-w", "a.cpp"]));
    succeeds(&mut Command::new(folder.path().join("a.out"))).lines().map(|line| line.trim().into()).collect()
}

fn signatures<S: AsRef<str>>(side: usize, names: impl IntoIterator<Item = S>) -> Vec<String> {
    printed(side, names.into_iter().map(|name| format!("describe((decltype(&{}))0);\n", name.as_ref())))
}

#[test]
fn each_library_exports_what_nvidia_s_does_with_its_version() {
    for soname in ["libcublas.so.13", "libcublasLt.so.13", "libcufft.so.12", "libcurand.so.10"] {
        let mut nm = Command::new("nm");
        let ours =
            succeeds(nm.args(["-D", "--defined-only", "--format=just-symbols"]).arg(paths::dist("lib").join(soname)));
        let theirs = fs::read_to_string(paths::package(&format!("cuda-math/{soname}.txt"))).unwrap();
        let [ours, theirs] = [&ours, &theirs].map(|list| list.lines().collect::<BTreeSet<_>>());
        assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), [] as [&&str; 0]);
    }
}

#[test]
fn each_number_is_its_header_s() {
    let ours = MATH_VALUES.rows().iter().map(|row| (row.name, row.value));
    let theirs = MATH_VALUES.rows().iter().filter_map(|row| row.hip.zip(row.hip_value));
    let theirs = theirs.chain(ROCM_VALUES.rows().iter().map(|row| (row.name, row.value)));
    for (side, rows) in [(1, ours.collect::<Vec<_>>()), (2, theirs.collect())] {
        let lines = printed(side, rows.iter().map(|(name, _)| format!("printf(\"{name} %d\\n\", (int){name});\n")));
        assert_eq!(lines, rows.iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>());
    }
}

#[test]
fn a_forwarded_function_has_the_same_parameters_on_both_sides_and_in_its_row() {
    let mut rows = Vec::new();
    for (row, (roc, takes)) in MATH_FUNCTIONS.rows().iter().filter_map(|row| Some((row, row.roc.zip(row.takes)?))) {
        for (suffix, integer) in [("", "i32"), ("_64", "i64")].into_iter().take(1 + usize::from(row.wide)) {
            let words = takes.replace(',', "").replace("Int", integer).replace("Stride", "i64");
            let words = words.replace("Adjoint", "Operation").replace("Transpose", "Operation");
            rows.push((format!("{}{suffix}", row.name), format!("{roc}{suffix}"), format!("Handle {words}")));
        }
    }
    let (ours, theirs) = (signatures(1, rows.iter().map(|row| &row.0)), signatures(2, rows.iter().map(|row| &row.1)));
    let pointer = Regex::new(r"\*\S+").unwrap();
    assert!(rows.len() > 400);
    for ((row, ours), theirs) in rows.iter().zip(ours).zip(theirs) {
        assert_eq!((&ours, &*pointer.replace_all(&ours, "Address")), (&theirs, &*row.2), "{}", row.0);
    }
}

/// The width of a parameter in a header's words, or in Rust's.
fn width(kind: &str) -> &str {
    match kind.trim() {
        "i32" | "u32" | "c_int" | "Int" | "Operation" | "Adjoint" | "Transpose" | "Fill" | "DataType" | "Handle32" => {
            "i32"
        }
        float @ ("f32" | "f64") => float,
        _ => "i64",
    }
}

#[test]
fn a_written_function_has_the_parameters_of_nvidia_s() {
    let declaration = Regex::new(r"fn (cu(?:blas|fft|rand)\w+)\(([^)]*)\)").unwrap();
    let mut grep = Command::new("grep");
    let sources =
        succeeds(grep.args(["-rh", ""]).arg(paths::root().join("crates/math/src"))).replace(": Handle", ": Handle32");
    let mut written: Vec<_> = declaration.captures_iter(&sources).map(|found| found.extract().1).collect();
    // C++ cannot take the address of these, as the header overloads or hides them.
    let is_hidden = Regex::new("^cublas(GetVersion|Gemm(Batched|StridedBatched)?Ex|.etEmulationStrategy)$").unwrap();
    written.retain(|[name, _]| !is_hidden.is_match(name));
    assert!(written.len() > 80);
    for ([name, parameters], theirs) in written.iter().zip(signatures(1, written.iter().map(|row| row[0]))) {
        let ours: Vec<_> =
            parameters.split(',').filter_map(|parameter| Some(width(parameter.split_once(':')?.1))).collect();
        let mut theirs: Vec<_> = theirs.split_whitespace().map(width).collect();
        // These ignore their last parameter, the stream.
        theirs.truncate(theirs.len() - usize::from(name.ends_with("ForStream")));
        assert_eq!(ours, theirs, "{name}");
    }
}
