//! Precompiles the prelude once for each set of options that affects it.

use std::sync::Arc;

use redrtc::options::Options;
use redrtc::worker::protocol::{Failure, Folders};

use super::bridge::{Dialect, Job};
use super::files::Files;
use super::precompiled::{self, Precompiled};
use super::{arguments, macros};
use crate::log::Log;

/// The name and text of each header of the prelude.
pub static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

/// The prelude for these options.
pub fn precompiled(options: &Options, folders: &Folders, log: &mut Log) -> Result<Arc<Precompiled>, Failure> {
    let mut arguments = arguments::for_language(options);
    let key = precompiled::key(&arguments, macros::for_prelude(options, "").as_bytes());
    Precompiled::find_or_build(key, folders, || {
        let files = &mut Files::of_prelude();
        arguments.push(files.main_path().into());
        let dialect = Dialect::Nvrtc(&|clangs| macros::for_prelude(options, clangs));
        Job { arguments, dialect, options: &Options::default(), files }.precompile(log).ok_or(Failure::Internal)
    })
}
