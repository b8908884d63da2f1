//! Times warm, uncached compiles (create, compile, fetch, destroy) through our libnvrtc and libhiprtc, and through
//! NVIDIA's and AMD's. The two hiprtc libraries read the same source as HIP.
//!
//! Each library is measured in a process of its own, which is this program with the library's name as its argument.

use std::error::Error;
use std::ffi::{CString, c_char, c_int, c_void};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, ptr};

use libloading::Library;
use redrtc_harness::paths;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WARM_UP: usize = 3;
const SAMPLES: usize = 21;

/// The rows of the table. `SALT` differs in each compile, so that no cache can answer.
const PROGRAMS: &[(&str, &str)] = &[(
    "saxpy",
    r#"extern "C" __global__ void saxpy(float a, const float *x, float *y, int n) {
           int i = blockIdx.x * blockDim.x + threadIdx.x;
           if (i < n + SALT) y[i] = a * x[i] + y[i];
       }"#,
)];

struct Peer {
    name: &'static str,
    library: PathBuf,
    prefix: &'static str,
    /// The getter of machine code, without the prefix.
    getter: &'static str,
    option: &'static str,
}

fn peers() -> [Peer; 4] {
    let nvrtc = |name, library| Peer { name, library, prefix: "nvrtc", getter: "GetCUBIN", option: "-arch=sm_80" };
    let hiprtc =
        |name, library| Peer { name, library, prefix: "hiprtc", getter: "GetCode", option: "--offload-arch=gfx1100" };
    [
        nvrtc("redrtc", paths::dist("lib/libnvrtc.so.13")),
        nvrtc("NVRTC", paths::nvidia_nvrtc()),
        hiprtc("hiprtc", paths::package("hip/lib/libhiprtc.so.6")),
        hiprtc("redrtc-hip", paths::dist("lib/hiprtc/libhiprtc.so.6")),
    ]
}

fn main() -> Result<()> {
    let peers = peers();
    if let Some(peer) = peers.iter().find(|peer| env::args().nth(1).as_deref() == Some(peer.name)) {
        return print_medians(peer);
    }
    let [ours, nvidia, amd, ours_hip] = peers.each_ref().map(medians);
    let columns = [ours?, nvidia?, amd?, ours_hip?];
    println!("Medians of {SAMPLES} warm, uncached compiles, in ms\n");
    println!("| Program | redrtc | NVRTC | hiprtc | hiprtc / redrtc | redrtc as HIP | hiprtc / redrtc as HIP |");
    println!("|---|---|---|---|---|---|---|");
    for (row, (name, _)) in PROGRAMS.iter().enumerate() {
        let [ours, nvidia, amd, hip] = columns.each_ref().map(|column| column[row]);
        println!("| {name} | {ours:.1} | {nvidia:.1} | {amd:.1} | {:.1} | {hip:.1} | {:.1} |", amd / ours, amd / hip);
    }
    Ok(())
}

fn medians(peer: &Peer) -> Result<Vec<f64>> {
    let output = Command::new(env::current_exe()?)
        .arg(peer.name)
        .env("LD_LIBRARY_PATH", peer.library.with_file_name(""))
        .env("ROCM_PATH", paths::package("hip"))
        .envs([
            ("REDRTC_ARCH", "gfx1100"),
            ("REDRTC_CACHE", "off"),
            ("CUDA_CACHE_DISABLE", "1"),
            ("AMD_COMGR_CACHE", "0"),
        ])
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("measuring {} failed", peer.library.display()).into());
    }
    String::from_utf8(output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
}

fn print_medians(peer: &Peer) -> Result<()> {
    // SAFETY: these libraries are made to be loaded.
    let library = unsafe { Library::new(&peer.library) }?;
    for (_, source) in PROGRAMS {
        let mut times = Vec::new();
        for salt in 0..WARM_UP + SAMPLES {
            let source = CString::new(source.replace("SALT", &salt.to_string()))?;
            let start = Instant::now();
            compile(&library, peer, &source)?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        times[WARM_UP..].sort_by(f64::total_cmp);
        println!("{}", times[WARM_UP + SAMPLES / 2]);
    }
    Ok(())
}

fn compile(library: &Library, peer: &Peer, source: &CString) -> Result<()> {
    type Program = *mut c_void;
    type Strings = *const *const c_char;
    macro_rules! call {
        ($name:expr, $($argument:expr => $type:ty),*) => {{
            let name = format!("{}{}", peer.prefix, $name);
            // SAFETY: NVRTC and hiprtc both declare the function so, and the pointers are valid for the call.
            match unsafe { library.get::<unsafe extern "C" fn($($type),*) -> c_int>(name.as_str())?($($argument),*) } {
                0 => {}
                code => return Err(format!("{name} returned {code}").into()),
            }
        }};
    }
    let (mut program, mut size, option) = (ptr::null_mut(), 0, CString::new(peer.option)?);
    let (source, name, none) = (source.as_ptr(), c"bench.cu".as_ptr(), ptr::null());
    call!("CreateProgram", &mut program => *mut Program, source => *const c_char, name => *const c_char, 0 => c_int,
        none => Strings, none => Strings);
    call!("CompileProgram", program => Program, 1 => c_int, &option.as_ptr() => Strings);
    call!(format!("{}Size", peer.getter), program => Program, &mut size => *mut usize);
    let mut code = vec![0; size];
    call!(peer.getter, program => Program, code.as_mut_ptr() => *mut u8);
    call!("DestroyProgram", &mut program => *mut Program);
    if code.starts_with(b"\x7fELF") { Ok(()) } else { Err(format!("{} returned no machine code", peer.name).into()) }
}
