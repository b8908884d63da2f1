//! The `hipMemcpy` and `hipMemset` families.

use super::Stream;
use super::capture::outside_capture;
use crate::runtime::command::{Command, Extent, Rows};
use crate::runtime::error::{Error, Result, require};
use crate::runtime::{Locked, Runtime};
use std::ffi::c_int;

// hipMemcpyKind
const HOST_TO_DEVICE: c_int = 1;
const DEVICE_TO_HOST: c_int = 2;
const DEVICE_TO_DEVICE: c_int = 3;
pub(super) const INFERRED: c_int = 4;

/// Without a stream, runs the command in the null stream and waits for it, and so reports a fault.
pub(super) fn submit(runtime: &mut Locked, stream: Option<Stream>, command: Command) -> Result {
    if let Some(stream) = stream {
        return stream.submit(runtime, command);
    }
    outside_capture(runtime, Error::StreamCaptureImplicit)?;
    let null = Stream::default().resolve(runtime)?;
    runtime.submit(null, command)?;
    runtime.synchronize(null)
}

pub(super) fn checked_copy(runtime: &Runtime, [to, from]: [Rows; 2], extent: Extent, kind: c_int) -> Result<Command> {
    require((0..=INFERRED).contains(&kind), Error::InvalidMemcpyDirection)?;
    // A stale or wrong device pointer must not be taken for host memory.
    let allocated = |rows: Rows| extent[0] == 0 || runtime.memory.find(rows.start).is_some();
    require(allocated(to) || !matches!(kind, HOST_TO_DEVICE | DEVICE_TO_DEVICE), Error::InvalidValue)?;
    require(allocated(from) || !matches!(kind, DEVICE_TO_HOST | DEVICE_TO_DEVICE), Error::InvalidValue)?;
    // SAFETY: only exports come here, and their callers vouch for the host memory.
    unsafe { runtime.copy(to, from, extent) }
}

pub(super) fn linear_copy(runtime: &Runtime, to: u64, from: u64, size: usize, kind: c_int) -> Result<Command> {
    checked_copy(runtime, [to, from].map(|start| Rows::flat(start, size)), [size, 1, 1], kind)
}

fn copy_rows(
    runtime: &mut Locked,
    rows: [Rows; 2],
    [width, height]: [usize; 2],
    kind: c_int,
    stream: Option<Stream>,
) -> Result {
    let command = checked_copy(runtime, rows, [width, height, 1], kind)?;
    submit(runtime, stream, command)
}

pub(super) fn copy(
    runtime: &mut Locked,
    to: u64,
    from: u64,
    size: usize,
    kind: c_int,
    stream: Option<Stream>,
) -> Result {
    let command = linear_copy(runtime, to, from, size, kind)?;
    submit(runtime, stream, command)
}

fn fill_rows(
    runtime: &mut Locked,
    to: Rows,
    pattern: &[u8],
    [width, height]: [usize; 2],
    stream: Option<Stream>,
) -> Result {
    let command = runtime.fill(to, pattern, [width, height, 1])?;
    submit(runtime, stream, command)
}

fn fill(runtime: &mut Locked, start: u64, pattern: &[u8], count: usize, stream: Option<Stream>) -> Result {
    let size = count.saturating_mul(pattern.len());
    fill_rows(runtime, Rows::flat(start, size), pattern, [size, 1], stream)
}

exports! { runtime;
    fn hipMemcpy(to: u64, from: u64, size: usize, kind: c_int) {
        copy(runtime, to, from, size, kind, None)
    }

    fn hipMemcpyAsync(to: u64, from: u64, size: usize, kind: c_int, stream: Stream) {
        copy(runtime, to, from, size, kind, Some(stream))
    }

    fn hipMemcpyHtoD(to: u64, from: u64, size: usize) {
        copy(runtime, to, from, size, HOST_TO_DEVICE, None)
    }

    fn hipMemcpyHtoDAsync(to: u64, from: u64, size: usize, stream: Stream) {
        copy(runtime, to, from, size, HOST_TO_DEVICE, Some(stream))
    }

    fn hipMemcpyDtoH(to: u64, from: u64, size: usize) {
        copy(runtime, to, from, size, DEVICE_TO_HOST, None)
    }

    fn hipMemcpyDtoHAsync(to: u64, from: u64, size: usize, stream: Stream) {
        copy(runtime, to, from, size, DEVICE_TO_HOST, Some(stream))
    }

    fn hipMemcpyDtoD(to: u64, from: u64, size: usize) {
        copy(runtime, to, from, size, DEVICE_TO_DEVICE, None)
    }

    fn hipMemcpyDtoDAsync(to: u64, from: u64, size: usize, stream: Stream) {
        copy(runtime, to, from, size, DEVICE_TO_DEVICE, Some(stream))
    }

    fn hipMemcpyPeer(to: u64, _to_device: c_int, from: u64, _from_device: c_int, size: usize) {
        copy(runtime, to, from, size, DEVICE_TO_DEVICE, None)
    }

    fn hipMemcpyPeerAsync(to: u64, _to_device: c_int, from: u64, _from_device: c_int, size: usize, stream: Stream) {
        copy(runtime, to, from, size, DEVICE_TO_DEVICE, Some(stream))
    }

    fn hipMemcpy2D(to: u64, to_pitch: usize, from: u64, from_pitch: usize, width: usize, height: usize, kind: c_int) {
        let rows = [Rows::flat(to, to_pitch), Rows::flat(from, from_pitch)];
        copy_rows(runtime, rows, [width, height], kind, None)
    }

    fn hipMemcpy2DAsync(
        to: u64, to_pitch: usize, from: u64, from_pitch: usize, width: usize, height: usize, kind: c_int, stream: Stream,
    ) {
        let rows = [Rows::flat(to, to_pitch), Rows::flat(from, from_pitch)];
        copy_rows(runtime, rows, [width, height], kind, Some(stream))
    }

    fn hipMemset(to: u64, value: c_int, size: usize) {
        fill(runtime, to, &[value as u8], size, None)
    }

    fn hipMemsetAsync(to: u64, value: c_int, size: usize, stream: Stream) {
        fill(runtime, to, &[value as u8], size, Some(stream))
    }

    fn hipMemsetD8(to: u64, value: u8, count: usize) {
        fill(runtime, to, &[value], count, None)
    }

    fn hipMemsetD8Async(to: u64, value: u8, count: usize, stream: Stream) {
        fill(runtime, to, &[value], count, Some(stream))
    }

    fn hipMemsetD16(to: u64, value: u16, count: usize) {
        fill(runtime, to, &value.to_le_bytes(), count, None)
    }

    fn hipMemsetD16Async(to: u64, value: u16, count: usize, stream: Stream) {
        fill(runtime, to, &value.to_le_bytes(), count, Some(stream))
    }

    fn hipMemsetD32(to: u64, value: c_int, count: usize) {
        fill(runtime, to, &value.to_le_bytes(), count, None)
    }

    fn hipMemsetD32Async(to: u64, value: c_int, count: usize, stream: Stream) {
        fill(runtime, to, &value.to_le_bytes(), count, Some(stream))
    }

    fn hipMemset2D(start: u64, pitch: usize, value: c_int, width: usize, height: usize) {
        fill_rows(runtime, Rows::flat(start, pitch), &[value as u8], [width, height], None)
    }

    fn hipMemset2DAsync(start: u64, pitch: usize, value: c_int, width: usize, height: usize, stream: Stream) {
        fill_rows(runtime, Rows::flat(start, pitch), &[value as u8], [width, height], Some(stream))
    }
}
