//! Contexts and each thread's stack of them. HIP has only a current device, which follows the top of the stack.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::device::Device;
use super::resources::{self, lock};
use super::{CUresult, Handle, Result};

hip! {
    safe fn hipSetDevice(device: c_int);
    pub(super) safe fn hipDeviceSynchronize();
}

type Hook = Arc<dyn Fn() -> Result + Send + Sync>;

/// A context is never freed, so a handle that outlives it gives an error, and a launch needs no lock.
pub(crate) struct Context {
    pub(crate) device: &'static Device,
    /// What every call in it returns, unless that is success.
    sticky: AtomicU32,
    id: AtomicU64,
    options: Mutex<Options>,
    hooks: Mutex<Vec<Hook>>,
}

/// What a program can set in a context.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) flags: c_uint,
    pub(crate) cache_config: c_uint,
    /// `CU_LIMIT_STACK_SIZE`.
    pub(crate) stack_bytes: usize,
    /// `CU_LIMIT_PRINTF_FIFO_SIZE`.
    pub(crate) printf_bytes: usize,
    /// `CU_LIMIT_MALLOC_HEAP_SIZE`.
    pub(crate) heap_bytes: usize,
    /// `CU_LIMIT_MAX_L2_FETCH_GRANULARITY`, a hint.
    pub(crate) fetch_bytes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            flags: 0,
            cache_config: 0,
            stack_bytes: 1024,
            printf_bytes: 1 << 20,
            heap_bytes: 8 << 20,
            fetch_bytes: 64,
        }
    }
}

static CONTEXTS: Mutex<BTreeMap<Handle, &'static Context>> = Mutex::new(BTreeMap::new());
static NEXT_ID: AtomicU64 = AtomicU64::new(1);

thread_local! {
    /// Apart from the rest of the stack, as it has no destructor: calls from `atexit` handlers still find it.
    static TOP: Cell<Option<&'static Context>> = const { Cell::new(None) };
    static BELOW: RefCell<Vec<&'static Context>> = const { RefCell::new(Vec::new()) };
}

/// The thread's context, if it can be used.
#[inline]
pub(crate) fn current() -> Result<&'static Context> {
    top().ok_or(CUresult::INVALID_CONTEXT)?.usable()
}

/// The thread's context, even if it has failed or ended.
#[inline]
pub(crate) fn top() -> Option<&'static Context> {
    TOP.get()
}

/// The context with this handle, even if it has failed or ended.
pub(crate) fn get(handle: Handle) -> Result<&'static Context> {
    lock(&CONTEXTS).get(&handle).copied().ok_or(CUresult::INVALID_CONTEXT)
}

/// The usable context with this handle, where null means the thread's.
pub(crate) fn get_or_current(handle: Handle) -> Result<&'static Context> {
    if handle == 0 { current() } else { get(handle)?.usable() }
}

pub(super) fn replace_top(context: Option<&'static Context>) -> Result {
    context.map_or(Ok(()), |context| hipSetDevice(context.device.ordinal))?;
    TOP.set(context);
    Ok(())
}

pub(super) fn push(context: &'static Context) -> Result {
    let before = top();
    replace_top(Some(context))?;
    // The stack is gone only while the thread ends.
    _ = BELOW.try_with(|below| below.borrow_mut().extend(before));
    Ok(())
}

pub(super) fn pop() -> Result<&'static Context> {
    let popped = top().ok_or(CUresult::INVALID_CONTEXT)?;
    replace_top(BELOW.try_with(|below| below.borrow_mut().pop()).ok().flatten())?;
    Ok(popped)
}

impl Context {
    /// A context that has not begun.
    pub(super) fn new(device: &'static Device) -> &'static Self {
        let context: &Self = Box::leak(Box::new(Self {
            device,
            sticky: CUresult::CONTEXT_IS_DESTROYED.0.into(),
            id: 0.into(),
            options: Mutex::default(),
            hooks: Mutex::default(),
        }));
        lock(&CONTEXTS).insert(context.handle(), context);
        context
    }

    pub(super) fn begin(&self) {
        self.id.store(NEXT_ID.fetch_add(1, Ordering::Relaxed), Ordering::Relaxed);
        self.sticky.store(CUresult::SUCCESS.0, Ordering::Release);
    }

    /// Waits for its work, and releases all that it owns.
    pub(super) fn end(&'static self) -> Result {
        self.within(|| {
            // Work that failed is no reason to keep the context.
            _ = self.wait(hipDeviceSynchronize);
            resources::release_all(self);
            Ok(())
        })?;
        lock(&self.hooks).clear();
        *self.options() = Options::default();
        self.sticky.store(CUresult::CONTEXT_IS_DESTROYED.0, Ordering::Release);
        Ok(())
    }

    pub(crate) fn is_live(&self) -> bool {
        self.sticky.load(Ordering::Acquire) != CUresult::CONTEXT_IS_DESTROYED.0
    }

    /// Its `CUcontext`.
    pub(crate) fn handle(&self) -> Handle {
        std::ptr::from_ref(self).addr()
    }

    /// Unlike the handle, this changes when a primary context is reset.
    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.id.load(Ordering::Relaxed)
    }

    pub(crate) fn options(&self) -> MutexGuard<'_, Options> {
        lock(&self.options)
    }

    #[inline]
    pub(crate) fn usable(&self) -> Result<&Self> {
        CUresult(self.sticky.load(Ordering::Acquire)).into_result().map(|()| self)
    }

    /// Makes every later call in the context return `error`. The first failure stays.
    pub(crate) fn fail(&self, error: CUresult) -> CUresult {
        let exchanged = self.sticky.compare_exchange(0, error.0, Ordering::AcqRel, Ordering::Acquire);
        exchanged.map_or_else(CUresult, |_| error)
    }

    /// Runs `work` with this context, and so its device, current.
    pub(crate) fn within<T>(&'static self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let before = top();
        if before.is_some_and(|before| std::ptr::eq(before, self)) {
            return work();
        }
        replace_top(Some(self))?;
        let result = work();
        replace_top(before).and(result)
    }

    /// Has `hook` run after each call that waits for the GPU. An error from it is sticky.
    pub(crate) fn add_hook(&self, hook: impl Fn() -> Result + Send + Sync + 'static) {
        lock(&self.hooks).push(Arc::new(hook));
    }

    /// Reports what the finished kernels did wrong.
    pub(crate) fn check_faults(&self) -> Result {
        let hooks = lock(&self.hooks).clone();
        hooks.iter().try_for_each(|hook| hook()).map_err(|error| self.fail(error))
    }

    /// Makes a call of HIP's that waits for the GPU, and reports what the finished kernels did wrong.
    pub(crate) fn wait(&'static self, call: impl FnOnce() -> Result) -> Result {
        self.within(|| {
            let result = call();
            if result != Err(CUresult::NOT_READY) {
                self.check_faults()?;
            }
            result.map_err(|error| match error {
                CUresult::ILLEGAL_ADDRESS | CUresult::ASSERT | CUresult::LAUNCH_FAILED => self.fail(error),
                _ => error,
            })
        })
    }
}
