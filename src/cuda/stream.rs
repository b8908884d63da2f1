//! Stream handles. They are HIP's own, apart from the two that name a default stream.

use super::context::{self, Context};
use super::{CUresult, Handle, Result, entry, resources};

hip! {
    safe fn hipStreamSynchronize(stream: HipStream);
}

/// A `CUstream`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stream(pub(crate) Handle);

/// A `hipStream_t`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct HipStream(pub(crate) Handle);

impl Stream {
    /// The stream of a call that takes none.
    pub(crate) const DEFAULT: Self = Self(0);
    const LEGACY: Self = Self(1);
    pub(crate) const PER_THREAD: Self = Self(2);

    #[inline]
    pub(crate) fn hip(self) -> HipStream {
        match self {
            Self::DEFAULT if entry::is_per_thread() => HipStream(Self::PER_THREAD.0),
            // Early releases of ROCm 6 have no handle for it but null.
            Self::LEGACY => HipStream(0),
            Self(handle) => HipStream(handle),
        }
    }

    pub(crate) fn is_default(self) -> bool {
        self.0 <= Self::PER_THREAD.0
    }

    /// The context that made it, or the current one for a default stream. The first takes a lock.
    pub(crate) fn context(self) -> Result<&'static Context> {
        if self.is_default() {
            context::current()
        } else {
            resources::owner(self.0).ok_or(CUresult::INVALID_HANDLE)?.usable()
        }
    }

    /// Has `work` put something into the stream, with the stream's device current.
    pub(crate) fn submit(self, work: impl FnOnce(HipStream) -> Result) -> Result {
        self.context()?.within(|| work(self.hip()))
    }

    /// The same, and then waits for the stream.
    pub(crate) fn finish(self, work: impl FnOnce(HipStream) -> Result) -> Result {
        self.context()?.wait(|| work(self.hip()).and_then(|()| hipStreamSynchronize(self.hip())))
    }
}
