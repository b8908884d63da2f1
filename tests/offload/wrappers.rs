//! `redrtc wrap` and `redrtc::offload`, against LLVM's tools and mocks of the runtimes.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use redrtc::offload::properties::{self, PropertySetRegistry, PropertyValue};
use redrtc::offload::{DeviceCode, Entry, EntryKind, HostFormat, HostModule, HostSymbol, OffloadKind, Wrapper};
use redrtc_harness::paths;

const PLAIN: &str = r#"__device__ int total; __constant__ int table[4] = {1};
    extern "C" __global__ void sum() { total += table[threadIdx.x]; } __global__ void clear(int *p) { *p = 0; }"#;
const MANAGED: &str = r#"__managed__ int count = 7; extern "C" __global__ void step() { count++; }"#;

static BUNDLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let targets = ["gfx1100", "gfx942"].map(|name| name.parse().unwrap());
    DeviceCode::read(&compile(PLAIN, &["-fgpu-rdc"]), &targets).unwrap().bundle().unwrap()
});

fn compile(source: &str, options: &[&str]) -> Vec<u8> {
    let mut program = redrtc::Program::new("wrapped.cu", source);
    program.compile(&[&["--offload-arch=gfx1100"], options].concat()).unwrap();
    program.image().unwrap().bytes().into()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(input: &[u8]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("wrap test").tempdir().unwrap());
        fs::write(folder.path("input"), input).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn try_run(&self, program: PathBuf, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(program).args(arguments).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    fn llvm(&self, program: &str, arguments: &[&str]) -> String {
        self.try_run(paths::llvm(program), arguments).unwrap()
    }

    fn wrap(&self, kind: &str, output: &str, options: &[&str]) -> Result<String, String> {
        self.try_run(paths::dist("bin/redrtc"), &[&["wrap", "--kind", kind, "-o", output, "input"], options].concat())
    }

    /// What the mock runtimes print when the objects are linked into a PIE.
    fn registered(&self, objects: &[&str]) -> String {
        fs::write(self.path("mock.c"), include_str!("mock_runtimes.c")).unwrap();
        self.llvm("clang", &[&["-fPIE", "-pie", "-Wl,-z,text", "-rdynamic", "mock.c", "-o", "mock"], objects].concat());
        self.try_run(self.path("mock"), &[]).unwrap()
    }

    /// A module's types, globals and functions, without the alignments that depend on a data layout.
    fn structure(&self, file: &str) -> Vec<String> {
        let text = self.llvm("opt", &["-S", file]);
        let lines =
            text.lines().filter(|line| ![";", "source_filename", "target "].iter().any(|it| line.starts_with(it)));
        lines.filter(|line| !line.is_empty()).map(|line| line.split(", align ").next().unwrap().into()).collect()
    }
}

fn registered(input: &[u8], kind: &str, options: &[&str]) -> String {
    let folder = Folder::with(input);
    folder.wrap(kind, "out.o", options).unwrap();
    folder.registered(&["out.o"])
}

fn binaries(runtime: OffloadKind) -> Vec<Vec<u8>> {
    DeviceCode::read(&BUNDLE, &[]).unwrap().offload_binaries(runtime, runtime == OffloadKind::Sycl).unwrap()
}

#[test]
fn wrappers_agree_with_llvm_offload_wrapper() {
    let folder = Folder::with(&BUNDLE);
    for (name, binary) in ["first", "second"].into_iter().zip(binaries(OffloadKind::OpenMp)) {
        fs::write(folder.path(name), binary).unwrap();
    }
    for (kind, inputs) in [("hip", &["input"][..]), ("cuda", &["input"]), ("openmp", &["first", "second"])] {
        folder.wrap(kind, "ours.bc", &["--no-entries"]).unwrap();
        let options = ["--kind", kind, "--triple=x86_64-unknown-linux-gnu", "-o", "theirs.bc"];
        folder.llvm("llvm-offload-wrapper", &[&options, inputs].concat());
        assert!(folder.structure("ours.bc") == folder.structure("theirs.bc"), "{kind}");
    }
    for (kind, wanted) in [("hip", false), ("cuda", true)] {
        folder.wrap(kind, "ours.bc", &["--surfaces-and-textures", &wanted.to_string()]).unwrap();
        assert_eq!(
            folder.structure("ours.bc").concat().contains(&format!("call void @__{kind}RegisterTexture")),
            wanted
        );
    }
    folder.wrap("openmp", "ours.bc", &["--relocatable", "--suffix", ".mine"]).unwrap();
    let text = folder.structure("ours.bc").concat();
    assert!(text.contains(".llvm.offloading.relocatable") && text.contains("descriptor_reg.mine"));
}

#[test]
fn sycl_and_json_agree_with_libllvm() {
    let folder = Folder::with(&binaries(OffloadKind::Sycl).concat());
    fs::write(folder.path("reference.cpp"), include_str!("llvm_reference.cpp")).unwrap();
    let flags = folder.llvm("llvm-config", &["--cxxflags", "--ldflags", "--libs", "--link-shared"]);
    folder.llvm("clang++", &["reference.cpp"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>());
    let reference = |arguments| folder.try_run(folder.path("a.out"), arguments).unwrap();

    fs::write(folder.path("theirs.ll"), reference(&["sycl", "input", "-O2", "-g"])).unwrap();
    folder.wrap("sycl", "ours.bc", &["--compile-options", "-O2", "--link-options", "-g"]).unwrap();
    assert!(folder.structure("ours.bc") == folder.structure("theirs.ll"));

    let json = r#"{"z": {}, "é\b\f\n\t\r\"\\/\u007f": {"n": 4294967295, "b": "AP/+AQ==", "": "", "A": 0}}"#;
    fs::write(folder.path("sets"), json).unwrap();
    assert_eq!(properties::to_json(&properties::from_json(json.as_bytes()).unwrap()), reference(&["json", "sets"]));
}

#[test]
fn each_kind_registers_the_kernels_and_variables_of_its_image() {
    let calls = "kernel d__Z5clearPi _Z5clearPi\nkernel d_sum sum\nvariable d_table table extern=0 size=16 constant=1\n\
                 variable d_total total extern=0 size=4 constant=0\n";
    let expected = format!("__hip 48495046 1 __CLANG_OFFLOAD_BUNDLE__\n{calls}main\nunregister 48495046\n");
    assert_eq!(registered(&BUNDLE, "hip", &["--prefix", "d_"]), expected);
    let expected = format!("__cuda 466243b1 1 __CLANG_OFFLOAD_BUNDLE__\n{calls}end\nmain\nunregister 466243b1\n");
    assert_eq!(registered(&BUNDLE, "cuda", &["--prefix", "d_"]), expected);

    let entries = [("_Z5clearPi", 0), ("sum", 0), ("table", 16), ("total", 4)]
        .map(|(name, size)| format!("entry v1 kind=1 flags=0 {name} {name} size={size} data=0 -\n"));
    assert_eq!(
        registered(&BUNDLE, "openmp", &[]),
        format!("image ELF\nimage ELF\n{}main\nunregister\n", entries.concat())
    );

    let entries = ["sum", "_Z5clearPi"].map(|name| format!("entry v1 kind=8 flags=0 - {name} size=0 data=0 -\n"));
    let image = format!("image ELF kind=8 amdgcn-amd-amdhsa [-DA=\"b c\"] [-g]\n{}", entries.concat());
    let options = ["--compile-options", "-DA=\"b c\"", "--link-options", "-g"];
    assert_eq!(registered(&BUNDLE, "sycl", &options), format!("{image}{image}main\nunregister\n"));
}

#[test]
fn two_wrapped_files_keep_their_entries_apart_and_managed_variables_their_values() {
    let folder = Folder::with(&BUNDLE);
    folder.wrap("hip", "plain.o", &[]).unwrap();
    fs::write(folder.path("input"), compile(MANAGED, &[])).unwrap();
    folder.wrap("hip", "managed.o", &["--prefix", "a \"b\";"]).unwrap();
    let calls = folder.registered(&["plain.o", "managed.o"]);
    assert_eq!(calls.matches("kernel ").count(), 3, "{calls}");
    assert!(calls.contains("managed a \"b\";count __redrtc_managed_count value=7 size=4 aligned=1\n"), "{calls}");
    assert!(folder.wrap("openmp", "out.o", &[]).unwrap_err().contains("\"count\""));
}

#[test]
fn every_flag_reaches_the_runtime() {
    for (runtime, surfaces_and_textures) in
        [OffloadKind::Hip, OffloadKind::Cuda].map(|it| [(it, true), (it, false)]).concat()
    {
        let image = BUNDLE.clone().into();
        let mut module = HostModule::new(match runtime {
            OffloadKind::Hip => Wrapper::Hip { image, surfaces_and_textures },
            _ => Wrapper::Cuda { image, surfaces_and_textures },
        });
        module.section = "mine".into();
        let symbol =
            |name: &str| HostSymbol { name: name.into(), size: 8, alignment: 8, value: 9_u64.to_le_bytes().into() };
        module.symbols = vec![symbol("a"), symbol("b")];
        let kinds =
            [EntryKind::Variable, EntryKind::Managed, EntryKind::Surface, EntryKind::Texture, EntryKind::Texture];
        for (kind, name) in kinds.into_iter().zip(["v", "m", "s", "t", "alone"]) {
            let mut entry = Entry::new(runtime, kind, name, "a", 8);
            (entry.is_extern, entry.is_constant, entry.is_normalised) = (name != "t", name != "s", name != "v");
            (entry.data, entry.aux_address) = (4, Some("b".into()));
            entry.initialises = (name == "alone").then(|| "lone".into());
            module.entries.push(entry);
        }
        module.entries.push(Entry::new(OffloadKind::OpenMp, EntryKind::Kernel, "foreign", "main", 0));
        let folder = Folder::with(&[]);
        fs::write(folder.path("out.o"), module.build(HostFormat::Object).unwrap()).unwrap();
        let calls = folder.registered(&["out.o"]);
        let optional = "surface a s data=4 extern=1\ntexture a t data=4 normalised=1 extern=0\n";
        assert!(
            calls.contains("variable a v extern=1 size=8 constant=1\nmanaged b m value=9 size=8 aligned=1\n"),
            "{calls}"
        );
        assert_eq!(calls.contains(optional), surfaces_and_textures, "{calls}");
        assert!(
            calls.contains(&format!("main\nentry v1 kind={} flags=59 a alone size=8 data=4 b\n", runtime as u16)),
            "{calls}"
        );
        assert!(!calls.contains("foreign") && !calls.contains("texture a alone"), "{calls}");
    }
}

#[test]
fn bad_requests_name_their_cause_and_write_nothing() {
    let folder = Folder::with(&compile(r#"extern "C" __global__ void exit_() {} __device__ int xit;"#, &[]));
    for (output, options, cause) in [
        ("out.so", &[][..], "must end in .bc or .o"),
        ("out.o", &["--relocatable"], "--relocatable"),
        ("out.o", &["--section", "a.b"], "\"a.b\""),
        ("out.o", &["--prefix", "ate"], "\"atexit\""),
        ("out.o", &["--prefix", "llvm."], "cannot name a symbol"),
        ("out.o", &["--arch", "gfx942"], "not for gfx942"),
    ] {
        let error = folder.wrap("hip", output, options).unwrap_err();
        assert!(error.contains(cause) && !folder.path(output).exists(), "{error}");
    }
}

#[test]
fn a_bad_property_is_named() {
    for value in ["4294967296", "-1", "1.5", "1e30", "true", "null", "[]", "{}", "\"A\"", "\"!!!!\""] {
        let error = properties::from_json(format!(r#"{{"set":{{"good":1,"bad":{value}}}}}"#).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(r#""bad" of the set "set""#), "{error}");
    }
    assert!(properties::from_json(br#"{"set":1}"#).unwrap_err().to_string().contains("\"set\""));
    assert!(properties::from_json(b"[]").is_err());
    assert_eq!(properties::from_json("\u{feff}{\r\n}".as_bytes()), Ok(PropertySetRegistry::new()));
}

fn registries() -> impl Strategy<Value = PropertySetRegistry> {
    let value =
        prop_oneof![any::<u32>().prop_map(PropertyValue::Number), any::<Vec<u8>>().prop_map(PropertyValue::Bytes)];
    prop::collection::btree_map("(?s).{0,6}", prop::collection::btree_map("(?s).{0,6}", value, 0..4), 0..4)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn property_sets_come_back_whole_or_not_at_all(registry in registries(), cut: prop::sample::Index) {
        let json = properties::to_json(&registry).into_bytes();
        prop_assert!(properties::from_json(&json[..cut.index(json.len())]).is_err());
        prop_assert_eq!(properties::from_json(&json), Ok(registry));
    }

    #[test]
    fn damaged_code_gets_an_error_or_a_module(changes: [(prop::sample::Index, u8); 12], cut: prop::sample::Index) {
        let mut file = BUNDLE.clone();
        prop_assert!(DeviceCode::read(&file[..cut.index(file.len())], &[]).is_err());
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        let built = DeviceCode::read(&file, &[]).and_then(|code| {
            let mut module = HostModule::new(Wrapper::Hip { image: code.bundle()?.into(), surfaces_and_textures: true });
            code.add_entries(&mut module, OffloadKind::Hip, "")?;
            module.build(HostFormat::Bitcode)
        });
        prop_assert!(!matches!(built, Err(redrtc::offload::OffloadError::Internal(_))), "{built:?}");
    }
}
