//! A precompiled preamble changes no byte of the image or the log, and is not used once it is stale.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use redrtc_core::job::Opening;
use redrtc_core::worker::protocol::Response;
use tempfile::TempDir;

use crate::program::{Program, Worker};

const KERNEL: &str = "extern \"C\" __global__ void k(long *out) { *out = VALUE; }\n";

/// Shared, so that the prelude is made once. Each test has preambles of its own.
static CACHE: LazyLock<TempDir> = LazyLock::new(|| TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());

fn program(source: &str, options: &[&str], folder: &Path) -> Program {
    // Programs with the same options share a history, in which tests that run at once would overwrite each other.
    let own = format!("-I{}", thread::current().name().unwrap());
    let mut program = Program::new(source, &[options, &[&own]].concat()).within(folder);
    program.0.options.code.syntax_only = false;
    program.0.folders.cache = Some(CACHE.path().into());
    program.0.folders.cache_limit = 1 << 30;
    program
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Compiles in a new worker, compares with a compile that precompiles nothing, and says what became of the preamble.
#[track_caller]
fn compare(program: &Program) -> Option<Opening> {
    let mut plain = Program(program.0.clone());
    plain.0.options.code.precompile_opening = false;
    // No preamble holds a line that is not understood.
    let text = &mut plain.0.source.text;
    let first_line = text.iter().position(|&byte| byte == b'\n').unwrap();
    text.splice(first_line..first_line, *b" /**\\*/");
    let (plain, tried) = (plain.compile(), Worker::start().ask(program));
    assert_eq!(tried.log, plain.log);
    let parts = |response: &Response| response.outcome.clone().map(|out| (out.image, out.lowered_names, out.variables));
    assert!(parts(&tried) == parts(&plain), "the results differ");
    assert!(plain.outcome.is_err() || plain.outcome.is_ok_and(|output| output.opening == Opening::Read));
    tried.outcome.ok().map(|output| output.opening)
}

#[test]
fn state_carries_over_to_programs_with_other_names() {
    let header = "#pragma once
        #pragma nv_diag_suppress 177
        #pragma pack(2)
        #pragma push_macro(\"P\")
        #define P 100
        #pragma push_macro(\"P\")
        #define P 200
        #define Q 1
        #pragma push_macro(\"Q\")
        #pragma pop_macro(\"Q\")
        namespace n { __device__ int first = __COUNTER__; }
        __constant__ int second = __COUNTER__;
        int plain = 3;
        inline const char *place() { return __FILE__; }
        template <class T> T twice(T x) { static int calls; return [&] { return x + x + calls++; }(); }
        inline int four() { return twice(2); }
        template <class T> __global__ void named(T *x) { *x = four(); }\n";
    let folder = folder_with(&[("in/a.h", header)]);
    let source = "\n#include \"a.h\"\ntypedef int I;\nconst int early[2] {1, 2};\n#include <a.h>\n\
                  #pragma pop_macro(\"P\")\nenum { p = P };\n#pragma pop_macro(\"P\")\nint P = p;\n#define Q 2\n\
                  struct S { char c; long l; };\n__device__ void f() { int unused; }\n\
                  #define VALUE sizeof(S) + __COUNTER__ + __LINE__ + (long)place() + (long)__FILE__ + twice(*out)\n";
    let named = |name| {
        let options = ["--pch", "-I./in", "-default-device"];
        program(&format!("{source}{KERNEL}"), &options, folder.path()).named(name).expression("named<I>")
    };
    assert_eq!(compare(&named("/one/a.cu")), Some(Opening::Made));
    assert_eq!(compare(&named("two/b.cu")), Some(Opening::Reused));
}

#[test]
fn stale_preambles_are_made_again() {
    let header = "#if __has_include(<more.h>)\n#define VALUE 9\n#else\n#define VALUE BASE + 1\n#endif\n";
    let folder = folder_with(&[("late/b.h", header), ("early/other.h", "")]);
    let source = format!("\n#include \"b.h\"\n{KERNEL}");
    let with = |base| program(&source, &["--pch", "-Iearly", "-Ilate", base], folder.path());
    let is_made_once = |program: Program| {
        assert_eq!([compare(&program), compare(&program)], [Some(Opening::Made), Some(Opening::Reused)]);
    };
    is_made_once(with("-DBASE=1"));
    is_made_once(with("-DBASE=2"));
    let changes = [
        ("late/b.h", &*header.replace("+ 1", "+ 2")),
        ("late/more.h", ""),
        ("early/b.h", "#define VALUE 20"),
        ("b.h", "__device__ const char *file = __FILE__;\n#define VALUE 30"),
    ];
    for (name, text) in changes {
        fs::write(folder.path().join(name), text).unwrap();
        is_made_once(with("-DBASE=1"));
    }
    is_made_once(with("-DBASE=1").named("./p.cu"));
    is_made_once(with("-DBASE=1").header("b.h", "#define VALUE 40"));
    is_made_once(with("-DBASE=1").header("b.h", "#define VALUE 50"));
}

#[test]
fn programs_share_a_preamble_although_their_layout_and_other_macros_differ() {
    let header = "#ifdef USED\n#define BASE 1\n#else\n#define BASE 2\n#endif\n#define LATER MENTIONED\n";
    let folder = folder_with(&[("c.h", header)]);
    let with = |start: &str, options: &[&str]| {
        compare(&program(&format!("{start}{KERNEL}"), &[options, &["--pch", "-I."]].concat(), folder.path()))
    };
    let start = "\n#include <c.h>\n";
    assert_eq!(with(start, &["-DVALUE=BASE"]), Some(Opening::Made));
    assert_eq!(with("\n\n  #include <c.h> // why\n", &["-DF(x)=x+__LINE__", "-DVALUE=F(BASE)"]), Some(Opening::Reused));
    assert_eq!(with(start, &["-DVALUE=1", "-DVALUE=2", "-UOTHER"]), Some(Opening::Reused));
    assert_eq!(with(start, &["-DVALUE=undeclared"]), None);
    // The header, a keyword and our own macros all have a say.
    for option in ["-DUSED", "-DMENTIONED=3", "-Dlong=int", "-DNDEBUG", "-DBASE=2"] {
        assert_eq!(with(start, &["-DVALUE=BASE", "-DANOTHER", option]), Some(Opening::Made), "{option}");
        assert_eq!(with(start, &["-DVALUE=7", option]), Some(Opening::Reused), "{option}");
    }
}

#[test]
fn typedefs_between_includes_are_moved_unless_a_later_header_meets_them() {
    let large = "#define FILLER 1\n".repeat(1000);
    let headers = [
        ("apart.h", "struct V { int x; };", true),
        ("uses.h", "struct V { T x; };", false),
        ("through_macro.h", "struct V { NAME x; };", false),
        ("redefines.h", "struct V {};\n#define short long", false),
    ];
    for (name, text, is_shared) in headers {
        let before = "template <class T> struct Earlier;\n#define NAME T\n";
        // With one name, the cases would share the shorter preamble that ends after this header.
        let first = format!("before_{name}");
        let folder = folder_with(&[(&first, before), (name, &format!("{large}{text}"))]);
        let with = |typedefs: &str, rest: &str| {
            let source =
                format!("\n#include <{first}>\n{typedefs}\n#include <{name}>\n#define VALUE sizeof(T) + sizeof(V)\n");
            program(&format!("{source}{rest}{KERNEL}"), &["-I."], folder.path()).named("a \"b\".cu")
        };
        let mut worker = Worker::start();
        for typedef in ["typedef short T;", "typedef unsigned short T;"] {
            worker.ask(&with(typedef, "")).outcome.unwrap();
        }
        let outcome = compare(&with("typedef char *U;\n\n typedef signed short T; // why", ""));
        assert_eq!(outcome == Some(Opening::Reused), is_shared, "{name}");
        assert_eq!(compare(&with("typedef unknown T;", "")), None);
        assert_eq!(compare(&with("typedef int T;", "typedef char T;\n")), None);
    }
}

#[test]
fn a_header_that_was_remembered_is_read_again_after_a_change_that_keeps_its_size_and_time() {
    let folder = folder_with(&[("old.h", "#define VALUE 1")]);
    let (path, mut worker) = (folder.path().join("old.h"), Worker::start());
    let program = program(&format!("\n#include <old.h>\n{KERNEL}"), &["--pch", "-I."], folder.path());
    // Only a file that has settled is remembered.
    thread::sleep(Duration::from_secs(4));
    let (first, time) = (worker.ask(&program).outcome.unwrap(), fs::metadata(&path).unwrap().modified().unwrap());
    fs::write(&path, "#define VALUE 2").unwrap();
    fs::File::open(&path).unwrap().set_modified(time).unwrap();
    assert!(worker.ask(&program).outcome.unwrap().image != first.image);
}

#[test]
fn what_would_not_carry_over_is_not_precompiled() {
    let headers = [
        "#warning careful",
        "#pragma message(\"hello\")",
        "__device__ const char *source = __BASE_FILE__;",
        "template <class T> __device__ void never_used() { undeclared = 1; }",
        "__global__ void first() {}",
    ];
    let folder = folder_with(&[]);
    for (index, header) in headers.into_iter().enumerate() {
        let source = format!("\n#include \"{index}.h\"\n{KERNEL}");
        let program = program(&source, &["--pch", "-DVALUE=1"], folder.path()).header(&format!("{index}.h"), header);
        assert_eq!([compare(&program), compare(&program)], [Some(Opening::Unfit), Some(Opening::Read)], "{header}");
    }
}

#[test]
fn a_push_that_the_preamble_leaves_open_can_be_popped() {
    let folder = folder_with(&[("open.h", "#pragma nv_diagnostic push\n#pragma nv_diag_suppress 177\n")]);
    let with = |line| {
        let source = format!("\n#include <open.h>\n{line}\n__global__ void k() {{ int unused; }}");
        program(&source, &["--pch", "-I."], folder.path())
    };
    let (left_open, popped) = (with(""), with("#pragma nv_diagnostic pop"));
    assert_eq!([compare(&left_open), compare(&popped)], [Some(Opening::Made), Some(Opening::Reused)]);
    assert_eq!([left_open, popped].map(|program| program.compile().log.contains("unused")), [false, true]);
}

#[test]
fn a_header_that_is_found_but_not_read_does_not_delay_a_longer_preamble() {
    let (first, large) = ("#if __has_include(<unread.h>)\n#endif\n", "#define VALUE 1\n".repeat(1000));
    let folder = folder_with(&[("first.h", first), ("unread.h", &large.repeat(50)), ("second.h", &large)]);
    let with = |text: &str, options| program(&format!("\n#include <first.h>\n{text}"), options, folder.path());
    let (short, long) = (with("", &["-I.", "--pch"]), with("#include <second.h>\n", &["-I."]));
    let mut worker = Worker::start();
    let outcomes = [&short, &long, &long].map(|program| worker.ask(program).outcome.unwrap().opening);
    assert_eq!(outcomes, [Opening::Made, Opening::Reused, Opening::Made]);
}

#[test]
fn messages_name_the_program_at_hand() {
    let folder = folder_with(&[]);
    let shared: String = (0..60).map(|index| format!("__device__ int f{index}(int x) {{ return x; }}\n")).collect();
    let start = format!("\n#define VALUE 1\nconstexpr struct {{ int x; }} unnamed = {{1}};\n{shared}");
    let named = |name, rest| program(&format!("{start}{rest}"), &["--pch"], folder.path()).named(name);
    assert_eq!(compare(&named("a.cu", KERNEL)), Some(Opening::Made));
    assert_eq!(compare(&named("b.cu", "#define VALUE 2\n__global__ void k() { int unused; }")), Some(Opening::Reused));
    assert_eq!(compare(&named("c.cu", "__global__ void k() { f1(); }")), None);
    let names_a_place = named("d.cu", "__global__ void k(int *x) { x = unnamed; }");
    assert_eq!(compare(&names_a_place), None);
    let log = Worker::start().ask(&names_a_place).log;
    assert!(log.contains("unnamed at d.cu:3:"), "{log}");
}

#[test]
fn matrix_functions_join_the_prelude_when_a_program_needs_them() {
    let source = "#define LOAD(kind) __##kind##mma_m16n16k16_ld_a\n\
                  __global__ void k(int *a, int *b) { LOAD(h)(a, b, 16, 0); }";
    let folder = folder_with(&[]);
    let Response { log, outcome } = Worker::start().ask(&program(source, &["-arch=sm_75"], folder.path()));
    assert!(log.is_empty() && outcome.is_ok(), "{log}");
}

#[test]
fn matrix_functions_are_added_although_no_message_names_them() {
    let source = "#define CALL(name, ...) name(__VA_ARGS__)\n#define LOAD CALL(__hmma_m16n16k16_ld_a, a, b, 16, by_column)\n\
                  __global__ void k(int *a, int *b, int by_column) { LOAD; }";
    let folder = folder_with(&[]);
    let options = ["-arch=sm_75", "--brief-diagnostics=true"];
    let Response { log, outcome } = Worker::start().ask(&program(source, &options, folder.path()));
    assert!(log.is_empty() && outcome.is_ok(), "{log}");
}

#[test]
fn the_compile_that_adds_the_matrix_functions_gives_the_bytes_of_later_ones() {
    let source = "struct Fragment { int x[8]; };\n\
                  __global__ void k(Fragment *a, int *b) { __hmma_m16n16k16_ld_a(a->x, b, 16, 0); }";
    let (folder, mut worker) = (folder_with(&[]), Worker::start());
    let [first, later] =
        [(); 2].map(|()| worker.ask(&program(source, &["-arch=sm_75"], folder.path())).outcome.unwrap());
    assert!(first.image == later.image);
}

#[test]
fn a_preamble_is_precompiled_once_it_recurs_in_programs_that_compile() {
    let folder = folder_with(&[("large.h", &"#define VALUE 1\n".repeat(1000))]);
    let ending = |rest: &str| program(&format!("\n#include <large.h>\n{rest}"), &["-I."], folder.path());
    let mut worker = Worker::start();
    let outcomes = ["x", "y", KERNEL, "", KERNEL].map(|rest| Some(worker.ask(&ending(rest)).outcome.ok()?.opening));
    assert_eq!(outcomes, [None, None, Some(Opening::Read), Some(Opening::Made), Some(Opening::Reused)]);
}

#[test]
fn a_preamble_with_a_prototype_of_a_built_in_is_read_each_time() {
    let header = "#define VALUE 1\n".repeat(1000) + "__device__ int __dp4a(int, int, int);";
    let folder = folder_with(&[("dot.h", &header)]);
    let source = "#include <dot.h>\n__global__ void k(int *p) { *p = __dp4a(*p, 1, 2); }";
    let mut worker = Worker::start();
    let outcomes = [(); 3].map(|()| worker.ask(&program(source, &["-I."], folder.path())).outcome.unwrap().opening);
    assert!(outcomes.contains(&Opening::Unfit) && !outcomes.contains(&Opening::Reused), "{outcomes:?}");
}

#[test]
fn a_template_of_a_preamble_may_lack_the_template_keyword() {
    let header = "struct V { template <int N> __device__ int add(int x) { return N + x; } };
                  template <class T> struct W { T v; __device__ int get() { return v.add<3>(4); } };\n";
    let folder = folder_with(&[("keyword.h", header)]);
    let source = format!("\n#include <keyword.h>\n__device__ W<V> w;\n#define VALUE w.get()\n{KERNEL}");
    assert_eq!(compare(&program(&source, &["--pch", "-I."], folder.path())), Some(Opening::Made));
}
