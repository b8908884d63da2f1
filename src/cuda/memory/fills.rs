//! Filling memory with elements of one, two or four bytes. ROCm 6 fills rectangles only with bytes.

use std::ffi::c_int;

use super::allocations;
use super::shapes::COPY_BY_ADDRESS;
use crate::cuda::stream::{HipStream, Stream};
use crate::cuda::{CUresult, Handle, Result, require};

hip! {
    safe fn hipMemsetD8Async(start: Handle, value: u8, count: usize, stream: HipStream);
    safe fn hipMemsetD16Async(start: Handle, value: u16, count: usize, stream: HipStream);
    safe fn hipMemsetD32Async(start: Handle, value: u32, count: usize, stream: HipStream);
    unsafe fn hipMemcpy2DAsync(
        to: Handle, to_pitch: usize, from: Handle, from_pitch: usize, width: usize, height: usize, kind: c_int,
        stream: HipStream,
    );
}

trait Element: Copy {
    const FILL: fn(Handle, Self, usize, HipStream) -> Result;
}

impl Element for u8 {
    const FILL: fn(Handle, Self, usize, HipStream) -> Result = hipMemsetD8Async;
}

impl Element for u16 {
    const FILL: fn(Handle, Self, usize, HipStream) -> Result = hipMemsetD16Async;
}

impl Element for u32 {
    const FILL: fn(Handle, Self, usize, HipStream) -> Result = hipMemsetD32Async;
}

fn row<T: Element>(start: Handle, value: T, count: usize) -> impl FnOnce(HipStream) -> Result {
    move |stream| {
        let fits = count.checked_mul(size_of::<T>()).is_some_and(|size| isize::try_from(size).is_ok());
        require(fits && start.is_multiple_of(size_of::<T>()), CUresult::INVALID_VALUE)?;
        if count == 0 { Ok(()) } else { T::FILL(start, value, count, stream) }
    }
}

fn rows<T: Element>(
    start: Handle,
    pitch: usize,
    value: T,
    count: usize,
    height: usize,
) -> impl FnOnce(HipStream) -> Result {
    move |stream| {
        let width = count.saturating_mul(size_of::<T>());
        if height <= 1 || count == 0 || width == pitch {
            return row(start, value, count.saturating_mul(height))(stream);
        }
        require(width < pitch && pitch.is_multiple_of(size_of::<T>()), CUresult::INVALID_VALUE)?;
        let end = pitch.saturating_mul(height - 1).saturating_add(width).saturating_add(start);
        let fits = allocations::describe(start).is_some_and(|memory| end <= memory.start + memory.size);
        require(fits, CUresult::INVALID_VALUE)?;
        row(start, value, count)(stream)?;
        // Each copy doubles the rows that are done.
        let mut done = 1;
        while done < height {
            let more = done.min(height - done);
            // SAFETY: all the rows are in one allocation.
            unsafe {
                hipMemcpy2DAsync(start + done * pitch, pitch, start, pitch, width, more, COPY_BY_ADDRESS, stream)
            }?;
            done += more;
        }
        Ok(())
    }
}

// Programs that look up the plain names pass 64-bit arguments to them.
exports! {
    fn cuMemsetD8 | cuMemsetD8_v2(start: Handle, value: u8, count: usize) {
        Stream::DEFAULT.finish(row(start, value, count))
    }

    fn cuMemsetD8Async(start: Handle, value: u8, count: usize, stream: Stream) {
        stream.submit(row(start, value, count))
    }

    fn cuMemsetD2D8_v2(start: Handle, pitch: usize, value: u8, count: usize, height: usize) {
        Stream::DEFAULT.finish(rows(start, pitch, value, count, height))
    }

    fn cuMemsetD2D8Async(start: Handle, pitch: usize, value: u8, count: usize, height: usize, stream: Stream) {
        stream.submit(rows(start, pitch, value, count, height))
    }

    fn cuMemsetD16 | cuMemsetD16_v2(start: Handle, value: u16, count: usize) {
        Stream::DEFAULT.finish(row(start, value, count))
    }

    fn cuMemsetD16Async(start: Handle, value: u16, count: usize, stream: Stream) {
        stream.submit(row(start, value, count))
    }

    fn cuMemsetD2D16_v2(start: Handle, pitch: usize, value: u16, count: usize, height: usize) {
        Stream::DEFAULT.finish(rows(start, pitch, value, count, height))
    }

    fn cuMemsetD2D16Async(start: Handle, pitch: usize, value: u16, count: usize, height: usize, stream: Stream) {
        stream.submit(rows(start, pitch, value, count, height))
    }

    fn cuMemsetD32 | cuMemsetD32_v2(start: Handle, value: u32, count: usize) {
        Stream::DEFAULT.finish(row(start, value, count))
    }

    fn cuMemsetD32Async(start: Handle, value: u32, count: usize, stream: Stream) {
        stream.submit(row(start, value, count))
    }

    fn cuMemsetD2D32_v2(start: Handle, pitch: usize, value: u32, count: usize, height: usize) {
        Stream::DEFAULT.finish(rows(start, pitch, value, count, height))
    }

    fn cuMemsetD2D32Async(start: Handle, pitch: usize, value: u32, count: usize, height: usize, stream: Stream) {
        stream.submit(rows(start, pitch, value, count, height))
    }
}
