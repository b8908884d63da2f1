//! Kernel metadata and `redrtc inspect`.

use std::ffi::{CString, c_char, c_void};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::ptr::{null, null_mut};

use libloading::Library;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use redrtc::container::{BundleId, bundle};
use redrtc::image::metadata::Metadata;
use redrtc_harness::paths;

const SOURCE: &str = "__device__ int table[5];
    __global__ void __launch_bounds__(128) pick(float *x, char c, double d) {
      __shared__ float tile[64];
      volatile float own[50];
      tile[threadIdx.x] = own[c] = d + table[c];
      __syncthreads();
      x[threadIdx.x] = tile[c] + own[threadIdx.x];
    }";

pub fn redrtc(folder: &Path, words: &str) -> Output {
    let mut command = Command::new(paths::dist("bin/redrtc"));
    command.current_dir(folder).env("ROCM_PATH", folder).args(words.split(' ')).output().unwrap()
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn llvm(folder: &Path, program: &str, words: &str) -> String {
    stdout(Command::new(paths::llvm(program)).current_dir(folder).args(words.split(' ')).output().unwrap())
}

fn amd_code_object(processor: &str) -> Vec<u8> {
    type Program = *mut c_void;
    type Text = *const c_char;
    // SAFETY: the library's initialisers need nothing.
    let hiprtc = Box::leak(Box::new(unsafe { Library::new(paths::package("hip/lib/libhiprtc.so.6")) }.unwrap()));
    macro_rules! call {
        ($name:literal, $($argument:expr => $ty:ty),*) => {{
            // SAFETY: the types are those of hiprtc.h, and the arguments outlive the call.
            let result = unsafe { hiprtc.get::<unsafe extern "C" fn($($ty),*) -> i32>($name).unwrap()($($argument),*) };
            assert_eq!(result, 0, $name);
        }};
    }
    let [source, arch] = [SOURCE.into(), format!("--offload-arch={processor}")].map(|text| CString::new(text).unwrap());
    let (mut program, mut size, flags) = (null_mut(), 0, [arch.as_ptr()]);
    call!("hiprtcCreateProgram", &raw mut program => *mut Program, source.as_ptr() => Text, c"a.hip".as_ptr() => Text,
        0 => i32, null() => *const Text, null() => *const Text);
    call!("hiprtcCompileProgram", program => Program, 1 => i32, flags.as_ptr() => *const Text);
    call!("hiprtcGetCodeSize", program => Program, &raw mut size => *mut usize);
    let mut code = vec![0; size];
    call!("hiprtcGetCode", program => Program, code.as_mut_ptr() => *mut u8);
    code
}

/// Compares the figures of a file's only kernel with those of llvm-readelf.
fn assert_agrees(folder: &Path, file: &str) {
    let (notes, json) = (
        llvm(folder, "llvm-readelf", &format!("--notes {file}")),
        stdout(redrtc(folder, &format!("inspect --json {file}"))),
    );
    let is_figure = |key: &str| {
        key.ends_with("_count")
            || key.ends_with("fixed_size")
            || ["wavefront_size", "max_flat_workgroup_size"].contains(&key)
    };
    let pairs = notes.lines().filter_map(|line| line.trim_start_matches([' ', '-', '.']).split_once(':'));
    let figures: Vec<_> = pairs.filter(|(key, _)| is_figure(key)).collect();
    assert!(figures.len() >= 8, "{notes}");
    for (key, value) in figures {
        let line = format!("\"{key}\": {}", value.trim());
        assert!(json.lines().any(|ours| ours.trim().trim_end_matches(',') == line), "{line} is not in {json}");
    }
}

#[test]
fn code_of_amds_hiprtc_agrees_with_llvms_tools() {
    let folder = tempfile::tempdir().unwrap();
    for processor in ["gfx1100", "gfx90a:xnack+"] {
        let (folder, code) = (folder.path(), amd_code_object(processor));
        fs::write(folder.join("a.co"), &code).unwrap();
        assert_agrees(folder, "a.co");
        let metadata = Metadata::read(&code).unwrap();
        assert_eq!(metadata.target_id.as_deref(), Some(processor));
        let layout: Vec<_> = metadata.kernels[0].arguments.iter().map(|one| (one.offset, one.size)).collect();
        assert_eq!(layout, [(0, 8), (8, 1), (16, 8)]);

        let ours = stdout(redrtc(folder, "inspect --disassemble a.co"));
        let theirs = llvm(folder, "llvm-objdump", "-d a.co");
        let instructions: Vec<_> = theirs.lines().filter_map(|line| line.split_once("//")).collect();
        assert!(instructions.len() > 10);
        for (instruction, _) in instructions {
            assert!(ours.contains(instruction.trim()), "{instruction} is not in {ours}");
        }
    }
}

#[test]
fn relocatable_objects_of_other_versions_and_processors_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = "global int counter; __attribute__((reqd_work_group_size(8, 4, 2), work_group_size_hint(2, 4, 8)))
        kernel void k(global int *x) { *x = counter++; }";
    fs::write(folder.join("a.cl"), source).unwrap();
    for (processor, version) in [("gfx803", 4), ("gfx942", 5), ("gfx11-generic", 6)] {
        let flags = format!("-mcpu={processor} -mcode-object-version={version}");
        llvm(folder, "clang", &format!("--target=amdgcn-amd-amdhsa -nogpulib -cl-std=CL2.0 -c a.cl {flags}"));
        assert_agrees(folder, "a.o");
        let metadata = Metadata::read(&fs::read(folder.join("a.o")).unwrap()).unwrap();
        assert_eq!((metadata.target_id.as_deref(), metadata.version), (Some(processor), version));
        let kernel = &metadata.kernels[0];
        assert_eq!((kernel.reqd_workgroup_size, kernel.workgroup_size_hint), (Some([8, 4, 2]), Some([2, 4, 8])));
        assert!(metadata.variables.iter().any(|variable| variable.name == "counter" && variable.size == 4));
        assert!(stdout(redrtc(folder, "inspect -d a.o")).contains("s_endpgm"));
    }
}

/// Writes one program in each form, and gives the log of its verbose compile.
fn write_forms(folder: &Path) -> String {
    fs::write(folder.join("a.cu"), SOURCE).unwrap();
    stdout(redrtc(folder, "compile --arch gfx1100 -o a.ptx a.cu"));
    stdout(redrtc(folder, "compile --arch gfx1100 -o a.bc a.cu -rdc=true"));
    let log = redrtc(folder, "compile --arch gfx1100 a.cu -arch=sm_80 --ptxas-options=-v").stderr;
    let bytes = &fs::read(folder.join("a.co")).unwrap();
    let entry = bundle::Entry { id: BundleId::hip(&"gfx1100".parse().unwrap()), bytes };
    fs::write(folder.join("a.hipfb"), bundle::write(&[entry])).unwrap();
    fs::write(folder.join("host.s"), ".section .hip_fatbin,\"a\"\n.incbin \"a.hipfb\"\n").unwrap();
    llvm(folder, "clang", "-c host.s");
    llvm(folder, "llvm-ar", "rc a.a host.o");
    String::from_utf8(log).unwrap()
}

const FORMS: [&str; 6] = ["a.co", "a.bc", "a.ptx", "a.hipfb", "host.o", "a.a"];

#[test]
fn every_form_shows_its_kernels_and_the_log_has_the_same_figures() {
    let folder = tempfile::tempdir().unwrap();
    let log = write_forms(folder.path());
    for file in FORMS {
        let table = stdout(redrtc(folder.path(), &format!("inspect {file}")));
        for part in ["kernel pick(float*, char, double)", "8 bytes at 16, by_value", "variable table, 20 bytes"] {
            assert!(table.contains(part), "{part} is not in {table}");
        }
    }
    let table = stdout(redrtc(folder.path(), "inspect a.co"));
    let rows = table.lines().skip_while(|line| !line.contains("vector registers")).take_while(|line| !line.is_empty());
    let figures: Vec<_> = rows.map(|row| format!("{}: {}", row[..28].trim(), &row[28..])).collect();
    assert!(figures.contains(&"shared memory: 256 bytes".into()) && log.contains(&figures.join(", ")), "{table}{log}");
}

#[test]
fn damage_gives_an_error_and_never_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_forms(folder);
    let runner = |cases| {
        TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })
    };
    let damage = (any::<Index>(), prop::collection::vec((any::<Index>(), any::<u8>()), 1..8));
    // The spare bytes and padding at the end carry nothing.
    let spoil = |whole: &[u8], (cut, changes): (Index, Vec<(Index, u8)>)| {
        let mut changed = whole.to_vec();
        changes.into_iter().for_each(|(at, byte)| changed[at.index(whole.len())] = byte);
        (whole[..cut.index(whole.len() - 16)].to_vec(), changed)
    };
    let code = fs::read(folder.join("a.co")).unwrap();
    let through_api = runner(2000).run(&damage, |damage| {
        let (cut, changed) = spoil(&code, damage);
        prop_assert!(Metadata::read(&cut).is_err());
        prop_assert!(Metadata::read(&changed).map_or(0, |read| read.kernels.len()) <= 1);
        Ok(())
    });
    through_api.unwrap();
    for file in FORMS {
        let whole = fs::read(folder.join(file)).unwrap();
        let through_command = runner(6).run(&damage, |damage| {
            let (cut, changed) = spoil(&whole, damage);
            for (bytes, may_pass) in [(cut, false), (changed, true)] {
                fs::write(folder.join("bad"), bytes).unwrap();
                let output = redrtc(folder, "inspect -d bad");
                let said = String::from_utf8_lossy(&output.stderr);
                let refused =
                    output.status.code() == Some(1) && said.starts_with("redrtc: bad: ") && !said.contains("panicked");
                prop_assert!(refused || (may_pass && output.status.success()), "{file}: {said}");
            }
            Ok(())
        });
        through_command.unwrap();
    }
}
