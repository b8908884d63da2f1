//! Reads one recorded NVRTC call with its launches.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::job::{Data, Launch, LaunchMode, Program, Step};
use crate::{Result, paths};

#[derive(Deserialize)]
pub struct Case {
    #[serde(skip)]
    folder: PathBuf,
    program_name: Option<String>,
    headers: Vec<Header>,
    options: Vec<String>,
    pub name_expressions: Vec<NameExpression>,
    pub result: i32,
    pub outputs_fetched: Vec<String>,
    pub launches: Vec<RecordedLaunch>,
}

#[derive(Deserialize)]
struct Header {
    include_name: String,
    file: PathBuf,
}

#[derive(Deserialize)]
pub struct NameExpression {
    pub expression: String,
    pub lowered_name: Option<String>,
}

#[derive(Deserialize)]
pub struct RecordedLaunch {
    pub kernel: String,
    api: String,
    grid: [u32; 3],
    block: [u32; 3],
    dynamic_shared_bytes: u32,
    parameters: Vec<Parameter>,
    arena_address: String,
    pub before: PathBuf,
    pub after: PathBuf,
    pub allocations: Vec<Allocation>,
    pub same_on_second_run: bool,
}

#[derive(Deserialize)]
struct Parameter {
    offset: usize,
    hex: String,
}

#[derive(Deserialize)]
pub struct Allocation {
    pub offset: usize,
    pub size: usize,
    pub dtype: Option<String>,
    pub changed: bool,
}

impl Case {
    pub fn load(folder: &Path) -> Result<Self> {
        let case = serde_json::from_str(&read_text(&folder.join("case.json"))?);
        case.map(|case| Self { folder: folder.to_owned(), ..case }).map_err(|error| format!("case.json: {error}"))
    }

    pub fn program(&self, corpus: &Path) -> Result<Program> {
        let header = |header: &Header| Ok((header.include_name.clone(), read_text(&corpus.join(&header.file))?));
        Ok(Program {
            name: self.program_name.as_deref().map(expand),
            source: read_text(&self.folder.join("source.cu"))?,
            headers: self.headers.iter().map(header).collect::<Result<_>>()?,
            options: self.options.iter().map(|option| expand(option)).collect(),
            name_expressions: self.name_expressions.iter().map(|name| name.expression.clone()).collect(),
        })
    }

    pub fn snapshot(&self, file: &Path) -> Result<Vec<u8>> {
        fs::read(self.folder.join(file)).map_err(|error| format!("{}: {error}", file.display()))
    }

    /// Sets up the arena as region `region`, launches, and reads the arena back.
    pub fn steps(&self, recorded: &RecordedLaunch, region: usize) -> Result<[Step; 4]> {
        let address = u64::from_str_radix(recorded.arena_address.trim_start_matches("0x"), 16);
        let address = address.map_err(|error| format!("arena_address: {error}"))?;
        let before = self.snapshot(&recorded.before)?;
        Ok([
            Step::Map { address, size: before.len() },
            Step::Write { region, data: Data { bytes: before, pointers: vec![] } },
            Step::Launch(recorded.launch()?),
            Step::Read { region },
        ])
    }
}

impl RecordedLaunch {
    /// The arguments go in one buffer at NVIDIA's offsets, which checks that our kernels have the same layout.
    fn launch(&self) -> Result<Launch> {
        let mut bytes = vec![];
        for parameter in &self.parameters {
            bytes.resize(parameter.offset, 0);
            bytes.extend(hex::decode(&parameter.hex).map_err(|error| format!("a parameter's hex: {error}"))?);
        }
        Ok(Launch {
            kernel: self.kernel.clone(),
            grid: self.grid,
            block: self.block,
            shared_bytes: self.dynamic_shared_bytes,
            mode: if self.api == "cuLaunchCooperativeKernel" { LaunchMode::Cooperative } else { LaunchMode::Packed },
            arguments: Data { bytes, pointers: vec![] },
            argument_offsets: self.parameters.iter().map(|parameter| parameter.offset).collect(),
        })
    }
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
}

fn expand(text: &str) -> String {
    let unused = paths::package("unused");
    let folders = [
        ("${CUPY_INCLUDE}", &paths::package("cupy/cupy/_core/include")),
        ("${CUDA_INCLUDE}", &paths::cuda13_include()),
        ("${TORCH_INCLUDE}", &unused),
        ("${SCRIPT_DIR}", &unused),
        ("${TEMP_DIR}", &unused),
    ];
    folders.iter().fold(text.to_owned(), |text, (name, folder)| text.replace(name, &folder.to_string_lossy()))
}
