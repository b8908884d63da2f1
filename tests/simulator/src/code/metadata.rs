//! The metadata note of a code object.

use super::{Elf, LoadError, invalid};
use object::LittleEndian;
use object::read::elf::ProgramHeader;
use serde::Deserialize;

const NT_AMDGPU_METADATA: u32 = 32;

#[derive(Deserialize)]
pub struct Metadata {
    #[serde(rename = "amdhsa.kernels", default)]
    pub kernels: Vec<KernelMetadata>,
    #[serde(rename = "amdhsa.printf", default)]
    pub printf: Vec<String>,
}

#[derive(Deserialize)]
pub struct KernelMetadata {
    #[serde(rename = ".name")]
    pub name: String,
    #[serde(rename = ".symbol")]
    pub symbol: String,
    #[serde(rename = ".args", default)]
    pub arguments: Vec<Argument>,
    #[serde(rename = ".kernarg_segment_size")]
    pub argument_bytes: usize,
    #[serde(rename = ".group_segment_fixed_size")]
    pub lds_bytes: usize,
    #[serde(rename = ".private_segment_fixed_size")]
    pub scratch_bytes: usize,
    #[serde(rename = ".uses_dynamic_stack", default)]
    pub uses_dynamic_stack: bool,
    #[serde(rename = ".max_flat_workgroup_size")]
    pub most_threads: usize,
    #[serde(rename = ".wavefront_size")]
    pub wavefront_size: usize,
    #[serde(rename = ".vgpr_count")]
    pub vector_registers: usize,
    #[serde(rename = ".agpr_count", default)]
    pub accumulation_registers: usize,
}

#[derive(Deserialize)]
pub struct Argument {
    #[serde(rename = ".offset")]
    pub offset: usize,
    #[serde(rename = ".size")]
    pub size: usize,
    #[serde(rename = ".value_kind")]
    kind: String,
}

impl Argument {
    /// The kind of an argument that the runtime supplies.
    pub fn hidden(&self) -> Option<&str> {
        self.kind.strip_prefix("hidden_")
    }
}

impl Metadata {
    pub fn read(elf: &Elf) -> Result<Self, LoadError> {
        for header in elf.elf_program_headers() {
            let Some(mut notes) = header.notes(LittleEndian, elf.data())? else { continue };
            while let Some(note) = notes.next()? {
                if note.name() == b"AMDGPU" && note.n_type(LittleEndian) == NT_AMDGPU_METADATA {
                    return Ok(rmp_serde::from_slice(note.desc())?);
                }
            }
        }
        Err(invalid("has no metadata note"))
    }
}
