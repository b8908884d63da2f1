//! A program with the steps to take on a device, and what was observed while taking them.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Result;
use crate::api::{Address, Arena, Device, Handle};
use crate::detour::PtxWriter;
use crate::platform::{Platform, Runtime, Toolkit};

/// `NVRTC_ERROR_COMPILATION`.
pub const COMPILATION_ERROR: i32 = 6;

/// The inputs of one NVRTC compile.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub name: Option<String>,
    pub source: String,
    /// Include name and text.
    pub headers: Vec<(String, String)>,
    pub options: Vec<String>,
    pub name_expressions: Vec<String>,
}

impl Program {
    /// Replaces a virtual architecture in the options with the real one of its number.
    pub fn ask_for_machine_code(&mut self) {
        for option in self.options.iter_mut().filter(|option| option.contains("-arch")) {
            *option = option.replace("=compute_", "=sm_");
        }
    }
}

/// What NVRTC made of a [`Program`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Compilation {
    pub result: i32,
    pub log: String,
    pub lowered_names: Vec<String>,
}

/// Bytes that may hold device addresses, which are known only when the job runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Data {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub pointers: Vec<Pointer>,
}

/// The eight bytes `at` this place are the address of byte `offset` of a region.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pointer {
    pub at: usize,
    pub region: usize,
    pub offset: usize,
}

/// How a kernel is started and handed its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LaunchMode {
    /// One pointer for each argument.
    Plain,
    /// One buffer with all arguments.
    Packed,
    Cooperative,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// One of the program's name expressions, or else a symbol.
    pub kernel: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub mode: LaunchMode,
    pub arguments: Data,
    pub argument_offsets: Vec<usize>,
}

/// The first three kinds each add a region of memory; regions are numbered in that order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Allocate {
        size: usize,
    },
    Global {
        expression: String,
        size: usize,
    },
    /// Host memory at a fixed address, which replaces the region mapped before.
    Map {
        address: Address,
        size: usize,
    },
    Write {
        region: usize,
        data: Data,
    },
    Launch(Launch),
    Read {
        region: usize,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub nvrtc: PathBuf,
    pub runtime: Option<Runtime>,
    pub program: Program,
    /// What to fetch from NVRTC, as in the name of its function: `CUBIN`, `PTX` or `LTOIR`.
    pub output: Option<String>,
    /// Whether the image is the PTX that LLVM makes of the program.
    pub through_llvm: bool,
    pub steps: Vec<Step>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Absent if the compiler never answered.
    pub compilation: Option<Compilation>,
    /// The bytes of each [`Step::Read`] that was reached.
    pub reads: Vec<ByteBuf>,
    /// Why the job stopped early, other than by a compile error.
    pub failure: Option<String>,
    /// The device and the compiler's version.
    pub tools: String,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The failure, with what the libraries said about it.
    pub fn explained_failure(&self) -> Option<String> {
        self.failure.as_ref().map(|failure| format!("{failure}\n{}", self.stderr))
    }
}

impl Job {
    /// A job without steps, which fetches the form of the program that the platform's runtime loads.
    pub fn new(platform: &Platform, toolkit: &Toolkit, program: Program) -> Self {
        // An NVIDIA CUBIN would load only on the one GPU generation that the options name.
        let takes_ptx = platform.is_nvidia || matches!(platform.runtime, Some(Runtime::Cuda(_)));
        let output = Some(if takes_ptx { "PTX" } else { "CUBIN" }.into());
        let through_llvm = platform.ptx_writer == Some(PtxWriter::Llvm);
        Self {
            nvrtc: toolkit.nvrtc.clone(),
            runtime: platform.runtime.clone(),
            program,
            output,
            through_llvm,
            steps: vec![],
        }
    }

    /// Takes the steps with `image`, which is this job's program compiled, and adds what they read to `reads`.
    pub fn execute(
        &self,
        device: &dyn Device,
        image: &[u8],
        lowered: &[String],
        reads: &mut Vec<ByteBuf>,
    ) -> Result<()> {
        let symbols = self.program.name_expressions.iter().zip(lowered).map(|(name, symbol)| (&**name, &**symbol));
        let module = device.load_module(image)?;
        let mut run = Run { device, module, symbols: symbols.collect(), regions: vec![], owned: vec![], mapped: None };
        for step in &self.steps {
            run.take(step, reads)?;
        }
        run.release()
    }
}

/// The device's state during a job. After a failure nothing is released, since the process is then replaced.
struct Run<'a> {
    device: &'a dyn Device,
    module: Handle,
    symbols: HashMap<&'a str, &'a str>,
    regions: Vec<(Address, usize)>,
    owned: Vec<Address>,
    mapped: Option<Arena<'a>>,
}

impl<'a> Run<'a> {
    fn take(&mut self, step: &'a Step, reads: &mut Vec<ByteBuf>) -> Result<()> {
        match step {
            Step::Allocate { size } => {
                let address = self.device.allocate(*size)?;
                self.owned.push(address);
                self.regions.push((address, *size));
            }
            Step::Global { expression, size } => {
                let (address, actual) = self.device.global(self.module, self.symbol(expression))?;
                if actual != *size {
                    return Err(format!("{expression} has {actual} bytes, expected {size}"));
                }
                self.regions.push((address, *size));
            }
            Step::Map { address, size } => {
                self.mapped = None;
                self.mapped = Some(Arena::map(self.device, *address, *size)?);
                self.regions.push((*address, *size));
            }
            Step::Write { region, data } => self.device.write(self.regions[*region].0, &self.resolve(data))?,
            Step::Launch(launch) => {
                let function = self.device.function(self.module, self.symbol(&launch.kernel))?;
                let result = self.device.launch(function, launch, &self.resolve(&launch.arguments));
                result.map_err(|error| format!("{}: {error}", launch.kernel))?;
            }
            Step::Read { region } => {
                let (address, size) = self.regions[*region];
                let mut bytes = vec![0; size];
                self.device.read(address, &mut bytes)?;
                reads.push(bytes.into());
            }
        }
        Ok(())
    }

    fn symbol(&self, name: &'a str) -> &'a str {
        self.symbols.get(name).copied().unwrap_or(name)
    }

    fn resolve(&self, data: &Data) -> Vec<u8> {
        let mut bytes = data.bytes.clone();
        for pointer in &data.pointers {
            let address = self.regions[pointer.region].0 + pointer.offset as Address;
            bytes[pointer.at..][..size_of::<Address>()].copy_from_slice(&address.to_le_bytes());
        }
        bytes
    }

    fn release(self) -> Result<()> {
        self.owned.iter().try_for_each(|address| self.device.free(*address))?;
        self.device.unload_module(self.module)
    }
}
