//! The forwarders and refusals that the build makes from `mapping/driver-functions.toml`.

use std::sync::Once;

use super::stream::{HipStream, Stream};
use super::{CUresult, Handle, context, entry};
use crate::mapping::DRIVER_FUNCTIONS;

macro_rules! refusal {
    ($symbol:ident, $function:literal) => {
        #[unsafe(no_mangle)]
        extern "C" fn $symbol() -> CUresult {
            static SAID: Once = Once::new();
            refuse(stringify!($symbol), $function, &SAID)
        }
    };
}

#[inline(never)]
fn refuse(symbol: &str, function: &str, said: &Once) -> CUresult {
    entry::run(symbol, false, || {
        let note = DRIVER_FUNCTIONS.get(function).map_or("", |row| row.note);
        said.call_once(|| _ = CUresult::NOT_SUPPORTED.because(format!("{symbol} is not supported. {note}").trim_end()));
        Err(CUresult::NOT_SUPPORTED)
    })
}

/// Where an exported function is.
#[derive(Clone, Copy)]
pub(crate) struct Address(pub(super) *const u8);

// SAFETY: it is only handed out, never followed.
unsafe impl Sync for Address {}

include!(concat!(env!("OUT_DIR"), "/driver_functions.rs"));
