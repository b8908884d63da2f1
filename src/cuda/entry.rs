//! The way into every exported function: the panic boundary, the trace and the check that `cuInit` came first.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;

use super::{CUresult, Result, device};
use crate::settings;

/// Declares exported functions, whose bodies give a `Result`:
///
/// ```text
/// exports! { fn cuCtxPopCurrent | cuCtxPopCurrent_v2(popped: Out<Handle>) { ... } }
/// ```
///
/// Names between bars share the body, and each gets its per-thread variant, in which `Stream::hip` turns null into the
/// thread's stream. A block that begins with `before_init:` works without `cuInit`. The build script finds the names,
/// so they stand on the line of their `fn`.
macro_rules! exports {
    ($($(#[$doc:meta])* fn $($name:ident)|+ ($($parameters:tt)*) $body:block)*) => {
        $(exports!(@names true, $($name)+, ($($parameters)*) $body);)*
    };
    (before_init: $($(#[$doc:meta])* fn $($name:ident)|+ ($($parameters:tt)*) $body:block)*) => {
        $(exports!(@names false, $($name)+, ($($parameters)*) $body);)*
    };
    (@names $needs_init:literal, $($name:ident)+, $parameters:tt $body:block) => {
        $(exports!(@one $needs_init, $name $parameters $body);)+
    };
    (@one $needs_init:literal, $name:ident ($($parameter:ident: $kind:ty),* $(,)?) $body:block) => {
        #[unsafe(no_mangle)]
        #[inline(never)]
        extern "C" fn $name($($parameter: $kind),*) -> $crate::cuda::CUresult {
            $crate::cuda::entry::run(stringify!($name), $needs_init, || $body)
        }
        // The linker drops the variants that NVIDIA's library lacks.
        const _: () = {
            #[unsafe(export_name = concat!(stringify!($name), "_ptsz"))]
            extern "C" fn with_stream($($parameter: $kind),*) -> $crate::cuda::CUresult {
                $crate::cuda::entry::per_thread(|| $name($($parameter),*))
            }
            #[unsafe(export_name = concat!(stringify!($name), "_ptds"))]
            extern "C" fn without_stream($($parameter: $kind),*) -> $crate::cuda::CUresult {
                $crate::cuda::entry::per_thread(|| $name($($parameter),*))
            }
        };
    };
}

/// Read once, as a launch cannot afford a search of the environment.
static TRACING: LazyLock<bool> = LazyLock::new(settings::tracing);

thread_local! {
    static PER_THREAD: Cell<bool> = const { Cell::new(false) };
}

#[inline]
pub(super) fn run(name: &str, needs_init: bool, body: impl FnOnce() -> Result) -> CUresult {
    let checked = || if needs_init && !device::initialised() { Err(CUresult::NOT_INITIALIZED) } else { body() };
    let result = panic::catch_unwind(AssertUnwindSafe(checked)).unwrap_or(Err(CUresult::UNKNOWN));
    let code = result.err().unwrap_or(CUresult::SUCCESS);
    if *TRACING {
        settings::say(format_args!("{name} = {code:?}"));
    }
    code
}

#[inline]
pub(super) fn per_thread(call: impl FnOnce() -> CUresult) -> CUresult {
    let before = PER_THREAD.replace(true);
    let code = call();
    PER_THREAD.set(before);
    code
}

/// Whether the running call came through a `_ptsz` or `_ptds` name.
pub(super) fn is_per_thread() -> bool {
    PER_THREAD.get()
}
