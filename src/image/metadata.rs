//! What a code object says about itself: its target, its kernels and its variables.
//!
//! ```no_run
//! use redrtc::image::metadata::Metadata;
//!
//! let metadata = Metadata::read(&std::fs::read("saxpy.co")?)?;
//! for kernel in &metadata.kernels {
//!     println!("{} uses {} vector registers", kernel.name, kernel.vgpr_count);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use object::read::elf::{ElfFile64, FileHeader, ProgramHeader};
use object::{LittleEndian, Object, ObjectSymbol, SymbolKind};
use serde::Deserialize;

use super::ImageError;
use crate::mapping::PROCESSORS;
use crate::target::Target;

type Elf<'a> = ElfFile64<'a, LittleEndian>;

const NOTE_NAME: &[u8] = b"AMDGPU";
const NOTE_TYPE: u32 = 32;
/// The fields of the ELF header's flags, from code object version 4.
const MACHINE_MASK: u32 = 0xff;
const XNACK_SHIFT: u32 = 8;
const SRAMECC_SHIFT: u32 = 10;

/// The description of a code object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The GPU that it was built for; `None` for a processor that redrtc does not know.
    pub target: Option<Target>,
    /// Its kernels.
    pub kernels: Vec<Kernel>,
    /// The variables that it exports.
    pub variables: Vec<Symbol>,
}

/// An entry of `amdhsa.kernels`. The fields have the note's names.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Kernel {
    /// Its symbol, as a loader is asked for it.
    #[serde(rename = ".name")]
    pub name: String,
    /// Its parameters in order, without those that the runtime supplies.
    #[serde(rename = ".args", default)]
    pub arguments: Vec<Argument>,
    /// The accumulation registers of a thread.
    #[serde(rename = ".agpr_count", default)]
    pub agpr_count: u32,
    /// The scalar registers of a wave.
    #[serde(rename = ".sgpr_count")]
    pub sgpr_count: u32,
    /// The vector registers of a thread.
    #[serde(rename = ".vgpr_count")]
    pub vgpr_count: u32,
    /// How many scalar registers are spilled.
    #[serde(rename = ".sgpr_spill_count", default)]
    pub sgpr_spill_count: u32,
    /// How many vector registers are spilled.
    #[serde(rename = ".vgpr_spill_count", default)]
    pub vgpr_spill_count: u32,
    /// The lanes of a wave.
    #[serde(rename = ".wavefront_size")]
    pub wavefront_size: u32,
    /// The most threads of a block.
    #[serde(rename = ".max_flat_workgroup_size")]
    pub max_flat_workgroup_size: u32,
    /// The bytes of static shared memory of a block.
    #[serde(rename = ".group_segment_fixed_size")]
    pub group_segment_fixed_size: u32,
    /// The bytes of local memory of a thread, as far as the compiler knows them.
    #[serde(rename = ".private_segment_fixed_size")]
    pub private_segment_fixed_size: u32,
    /// The only shape of block that it can be launched with.
    #[serde(rename = ".reqd_workgroup_size", default)]
    pub reqd_workgroup_size: Option<[u32; 3]>,
    /// The likely shape of its blocks.
    #[serde(rename = ".workgroup_size_hint", default)]
    pub workgroup_size_hint: Option<[u32; 3]>,
    /// Whether recursion, an indirect call or `alloca` needs more stack than the compiler could count.
    #[serde(rename = ".uses_dynamic_stack", default)]
    pub uses_dynamic_stack: bool,
}

/// A kernel's parameter.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// Where it starts among the packed arguments, in bytes.
    #[serde(rename = ".offset")]
    pub offset: u32,
    /// Its size in bytes.
    #[serde(rename = ".size")]
    pub size: u32,
    /// Such as `by_value` or `global_buffer`.
    #[serde(rename = ".value_kind")]
    pub value_kind: String,
}

/// An exported variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// Its size in bytes.
    pub size: u64,
}

#[derive(Deserialize)]
struct Note {
    #[serde(rename = "amdhsa.kernels", default)]
    kernels: Vec<Kernel>,
}

impl Metadata {
    /// Reads a linked AMDGPU ELF file. Any other bytes give an error.
    pub fn read(code_object: &[u8]) -> Result<Self, ImageError> {
        let elf = Elf::parse(code_object).map_err(|_| ImageError::Damaged("its ELF tables are unreadable"))?;
        if elf.elf_header().e_machine(LittleEndian) != object::elf::EM_AMDGPU {
            return Err(ImageError::Unrecognised);
        }
        let note = note(&elf).ok_or(ImageError::Damaged("it has no metadata note"))?;
        let Note { mut kernels } =
            rmp_serde::from_slice(note).map_err(|_| ImageError::Damaged("its metadata note is unreadable"))?;
        for kernel in &mut kernels {
            kernel.arguments.retain(|argument| !argument.value_kind.starts_with("hidden_"));
        }
        Ok(Self { target: target(elf.elf_header().e_flags(LittleEndian)), kernels, variables: variables(&elf) })
    }
}

fn note<'a>(elf: &Elf<'a>) -> Option<&'a [u8]> {
    let segments = elf.elf_program_headers().iter().filter_map(|header| header.notes(LittleEndian, elf.data()).ok()?);
    let mut notes = segments.flat_map(|notes| notes.map_while(Result::ok));
    Some(notes.find(|note| note.name() == NOTE_NAME && note.n_type(LittleEndian) == NOTE_TYPE)?.desc())
}

fn target(flags: u32) -> Option<Target> {
    let processor = PROCESSORS.rows().iter().find(|processor| processor.elf_machine == flags & MACHINE_MASK)?;
    // 0 is unsupported and 1 is either setting.
    let feature = |shift: u32| [None, None, Some(false), Some(true)][(flags >> shift & 3) as usize];
    Some(Target { xnack: feature(XNACK_SHIFT), sramecc: feature(SRAMECC_SHIFT), ..Target::parse(processor.name).ok()? })
}

fn variables(elf: &Elf) -> Vec<Symbol> {
    let data = elf.dynamic_symbols().filter(|symbol| symbol.kind() == SymbolKind::Data && !symbol.is_undefined());
    let named = data.filter_map(|symbol| Some(Symbol { name: symbol.name().ok()?.into(), size: symbol.size() }));
    named.filter(|symbol| !symbol.name.ends_with(".kd")).collect()
}
