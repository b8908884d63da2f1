//! The description of a host module, and its checks.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Entry, EntryKind, OffloadError, Result, invalid};
use crate::container::{self, offload};
use crate::worker::protocol::{Failure, Request};

/// Where LLVM puts the entry array.
pub const DEFAULT_SECTION: &str = "llvm_offload_entries";

/// The device code of a module, and the runtime that it is registered with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrapper {
    /// `wrapHIPBinary`.
    Hip {
        /// An offload bundle.
        image: ByteBuf,
        /// Whether surfaces and textures are registered.
        surfaces_and_textures: bool,
    },
    /// `wrapCudaBinary`.
    Cuda {
        /// What `__cudaRegisterFatBinary` gets.
        image: ByteBuf,
        /// Whether surfaces and textures are registered.
        surfaces_and_textures: bool,
    },
    /// `wrapOpenMPBinaries`.
    OpenMp {
        /// One offload binary each.
        images: Vec<ByteBuf>,
        /// Whether they go in the section that a later offloading link leaves alone.
        relocatable: bool,
    },
    /// `wrapSYCLBinaries`. It makes its own entries, from the lines of each image's `symbols` string.
    Sycl {
        /// One offload binary each.
        images: Vec<ByteBuf>,
        /// For the runtime's compiler.
        compile_options: String,
        /// For the runtime's linker.
        link_options: String,
    },
}

/// A host variable that a module defines and exports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostSymbol {
    /// Its name.
    pub name: String,
    /// Its size in bytes.
    pub size: u64,
    /// Its alignment in bytes.
    pub alignment: u32,
    /// All of its first value, or nothing for zeros.
    #[serde(with = "serde_bytes")]
    pub value: Vec<u8>,
}

/// What to build, for x86-64 Linux.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostFormat {
    /// LLVM bitcode.
    Bitcode,
    /// A position-independent ELF object file.
    Object,
}

/// A module to link into a host program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HostModule {
    /// Without one, the module only adds to the entry array.
    pub wrapper: Option<Wrapper>,
    /// The variables that it defines.
    pub symbols: Vec<HostSymbol>,
    /// Its entries.
    pub entries: Vec<Entry>,
    /// The section of the entry array, a C identifier. The linker gathers it from all objects of a program, between
    /// `__start_<section>` and `__stop_<section>`, and the wrapper registers all of it.
    pub section: String,
    /// Ends the names of the wrapper's own symbols. SYCL's wrapper has none.
    pub suffix: String,
}

impl Default for HostModule {
    fn default() -> Self {
        Self { wrapper: None, symbols: vec![], entries: vec![], section: DEFAULT_SECTION.into(), suffix: String::new() }
    }
}

impl HostModule {
    /// A module with a wrapper and no entries.
    pub fn new(wrapper: Wrapper) -> Self {
        Self { wrapper: Some(wrapper), ..Self::default() }
    }

    /// Has the worker build it.
    pub fn build(&self, format: HostFormat) -> Result<Vec<u8>> {
        self.check_names()?;
        self.check_sizes()?;
        self.check_images()?;
        let response = crate::worker::ask(&Request::Wrap(self.clone(), format), &mut || false)
            .map_err(|why| OffloadError::Internal(why.to_string()))?;
        match response.outcome {
            Ok(output) => Ok(output.image),
            Err(Failure::Compilation) => invalid(response.log),
            Err(Failure::Internal) => Err(OffloadError::Internal(response.log)),
        }
    }

    fn check_names(&self) -> Result<()> {
        let is_word = self.section.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_word || self.section.chars().next().is_none_or(|first| first.is_ascii_digit()) {
            return invalid(format!("the section name {:?} is not a C identifier", self.section));
        }
        if self.suffix.contains(char::is_control) {
            return invalid(format!("the suffix {:?} has a control character", self.suffix));
        }
        let constants = self.entries.iter().flat_map(|entry| &entry.initialises);
        let mut defined = HashSet::new();
        for name in self.symbols.iter().map(|symbol| &symbol.name).chain(constants) {
            if !defined.insert(name) {
                return invalid(format!("the host symbol {name:?} is defined twice"));
            }
        }
        let used =
            self.entries.iter().flat_map(|entry| [&entry.name, &entry.address].into_iter().chain(&entry.aux_address));
        // LLVM keeps `llvm.` for itself, an assembler drops `.L` names, and a linker reads a version after `@`.
        let is_special = |name: &str| ["llvm.", ".L"].iter().any(|start| name.starts_with(start)) || name.contains('@');
        match used.chain(defined).find(|name| name.is_empty() || name.contains(char::is_control) || is_special(name)) {
            Some(name) => invalid(format!("{name:?} cannot name a symbol")),
            None => Ok(()),
        }
    }

    fn check_sizes(&self) -> Result<()> {
        for HostSymbol { name, size, alignment, value } in &self.symbols {
            if !alignment.is_power_of_two() || !(value.is_empty() || value.len() as u64 == *size) {
                return invalid(format!("{name:?} needs a power of two as its alignment, and a value of its size"));
            }
        }
        // What x86-64's small code model can reach.
        if self.symbols.iter().fold(0, |sum, symbol| symbol.size.saturating_add(sum)) > i32::MAX as u64 {
            return invalid("the host symbols take more than 2 GiB");
        }
        for Entry { name, kind, size, aux_address, .. } in &self.entries {
            if (*kind == EntryKind::Kernel) != (*size == 0) {
                return invalid(format!("the entry {name:?} has size {size}, but size 0 is what marks a kernel"));
            }
            if *kind == EntryKind::Managed && aux_address.is_none() {
                return invalid(format!("the managed entry {name:?} needs an aux address"));
            }
        }
        Ok(())
    }

    /// LLVM trusts the offsets in an offload binary.
    fn check_images(&self) -> Result<()> {
        if matches!(self.wrapper, Some(Wrapper::Sycl { .. })) && !self.suffix.is_empty() {
            return invalid("the SYCL wrapper takes no suffix");
        }
        let Some(Wrapper::OpenMp { images, .. } | Wrapper::Sycl { images, .. }) = &self.wrapper else { return Ok(()) };
        if images.is_empty() {
            return invalid("there is no image to wrap");
        }
        for image in images {
            offload::read(image)?;
            if container::length(&|offset| image.get(offset).copied())? != image.len() {
                return invalid("each image must be exactly one offload binary");
            }
        }
        Ok(())
    }
}
