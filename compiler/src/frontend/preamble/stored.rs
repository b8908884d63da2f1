//! A precompiled preamble, and the files that it depends on.

use std::sync::Arc;

use blake3::Hash;
use redrtc_core::cache::Store;
use redrtc_core::job::CompileRequest;
use redrtc_core::options::Macro;
use redrtc_core::worker::protocol::{self};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::prefix::{Names, Prefix};
use crate::frontend::bridge::{Dialect, Job, Observed};
use crate::frontend::files::Files;
use crate::frontend::precompiled::Precompiled;
use crate::frontend::{arguments, macros};

/// Stored with clang's bytes.
#[derive(Serialize, Deserialize)]
struct Inputs {
    /// Every path that clang looked up, found or not.
    paths: Vec<ByteBuf>,
    fingerprint: [u8; 32],
    header_bytes: usize,
    /// The source that it was made of, which another program with the same key may lay out otherwise.
    text: ByteBuf,
    names: Names,
}

pub struct Stored {
    pub precompiled: Arc<Precompiled>,
    pub text: Vec<u8>,
    pub names: Names,
    /// The size of the headers that it saves clang from reading.
    pub header_bytes: usize,
}

impl Inputs {
    fn of(self, precompiled: Arc<Precompiled>) -> Stored {
        let Self { header_bytes, text, names, .. } = self;
        Stored { precompiled, text: text.into_vec(), names, header_bytes }
    }
}

/// An unsuitable preamble is stored too, without clang's bytes.
pub fn make(
    prefix: &Prefix,
    kept: &[Macro],
    request: &CompileRequest,
    files: &mut Files,
    store: Option<&Store>,
) -> Option<Stored> {
    let (options, text) = (&request.options, prefix.text());
    files.start_preamble(&text);
    let dialect = Dialect::Nvrtc(&|_| macros::for_program(options, kept));
    let job = Job { arguments: arguments::for_program(request, files), dialect, options, files };
    let [all, after_typedef, mut bytes] = job.precompile_preamble();
    let [all, after_typedef] = [all, after_typedef].map(|list| String::from_utf8_lossy(&list).into());
    let (paths, header_bytes) = (files.take_looked_up(), Observed::take().header_bytes);
    if paths.iter().any(|path| files.is_source(path)) {
        bytes.clear();
    }
    let (fingerprint, names) = (files.fingerprint(&paths).into(), Names { all, after_typedef });
    let inputs = Inputs { paths, fingerprint, header_bytes, text: text.into(), names };
    files.clear_preamble();
    let mut metadata = Vec::new();
    protocol::send(&mut metadata, &inputs).ok()?;
    Some(inputs.of(Precompiled::insert(prefix.key, store, &metadata, &bytes)))
}

/// The preamble with this key, if nothing has changed at any path that it looked up.
pub fn find(key: Hash, files: &mut Files, store: Option<&Store>) -> Option<Stored> {
    let precompiled = Precompiled::find(key, store)?;
    let inputs: Inputs = protocol::receive(&mut precompiled.metadata()).ok()?;
    (files.fingerprint(&inputs.paths) == inputs.fingerprint).then(|| inputs.of(precompiled))
}
