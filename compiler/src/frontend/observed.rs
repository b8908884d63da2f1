//! What a translation rests on besides its request.

use redrtc::worker::lookup::Lookup;
use redrtc::worker::protocol::Basis;

/// Mirrors bridge/observe.cpp.
#[derive(Default)]
#[repr(C)]
struct Observed {
    name: bool,
    clock: bool,
    /// Whether clang was watched to its end.
    end: bool,
}

unsafe extern "C" {
    safe fn redrtc_take_observed(taken: &mut Observed);
}

/// Covers this thread's last run of clang. No precompiled header that is used has seen the name or the clock.
pub fn take_basis(lookups: Vec<Lookup>) -> Basis {
    let mut observed = Observed::default();
    redrtc_take_observed(&mut observed);
    Basis { lookups, ignores_name: observed.end && !observed.name, is_unrepeatable: observed.clock, ..Basis::default() }
}
