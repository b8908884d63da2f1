//! The `CUjit_option` list of a load. Its logs and its time are filled in; the other options tune NVIDIA's assembler.

use std::ffi::c_uint;
use std::time::Instant;

use super::source::Loading;
use crate::cuda::{CUresult, In, Out, Result, require};

const WALL_TIME: c_uint = 2;
/// Each is a buffer and its size.
const INFO_LOG: (c_uint, c_uint) = (3, 4);
const ERROR_LOG: (c_uint, c_uint) = (5, 6);
/// `CU_JIT_NUM_OPTIONS`.
const OPTION_COUNT: c_uint = 36;

pub(super) struct JitOptions<'a> {
    options: &'a [c_uint],
    values: &'a mut [usize],
}

impl<'a> JitOptions<'a> {
    /// # Safety
    /// The three came together from the caller.
    pub(super) unsafe fn new(count: c_uint, options: &'a In<c_uint>, values: &'a Out<usize>) -> Result<Self> {
        if count == 0 {
            return Ok(Self { options: &[], values: &mut [] });
        }
        values.check()?;
        // SAFETY: the caller's promise.
        let (options, values) = unsafe {
            (options.slice(count as usize)?, std::slice::from_raw_parts_mut(values.as_ptr(), count as usize))
        };
        require(options.iter().all(|&option| option < OPTION_COUNT), CUresult::INVALID_VALUE)?;
        Ok(Self { options, values })
    }

    /// Runs `load`, and tells the caller how it went.
    pub(super) fn run<T>(mut self, load: impl FnOnce() -> Loading<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = load();
        if let Some(time) = self.value(WALL_TIME) {
            *time = (start.elapsed().as_secs_f32() * 1e3).to_bits() as usize;
        }
        self.fill(INFO_LOG, "");
        self.fill(ERROR_LOG, outcome.as_ref().err().and_then(|refusal| refusal.reason.as_deref()).unwrap_or_default());
        outcome.map_err(|refusal| refusal.report())
    }

    fn value(&mut self, wanted: c_uint) -> Option<&mut usize> {
        self.options.iter().rposition(|&option| option == wanted).map(|position| &mut self.values[position])
    }

    fn fill(&mut self, (buffer, size): (c_uint, c_uint), text: &str) {
        let Some(&mut buffer @ 1..) = self.value(buffer) else { return };
        let Some(size) = self.value(size) else { return };
        let Some(room) = (*size as c_uint as usize).checked_sub(1) else { return };
        *size = (0..=room.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or_default();
        let terminated = [&text.as_bytes()[..*size], b"\0"].concat();
        // SAFETY: the caller's buffer has the size that it gave.
        unsafe { (buffer as *mut u8).copy_from_nonoverlapping(terminated.as_ptr(), terminated.len()) };
    }
}
