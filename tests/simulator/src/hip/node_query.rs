//! Reading the parameters of a graph's nodes.

use super::graph::{FillParameters, KernelParameters};
use super::shaped_copy::{PitchedSide, RuntimeCopy3D};
use super::transfer::INFERRED;
use super::{Out, put};
use crate::runtime::command::{Command, Region, Rows};
use crate::runtime::error::Error;
use crate::runtime::launch::Shape;

fn side(region: &Region) -> PitchedSide {
    let Rows { start, pitch, height } = region.rows;
    PitchedSide { array: 0, position: [0; 3], start, pitch, width: pitch, height }
}

exports! { runtime;
    fn hipGraphKernelNodeGetParams(node: u64, out: Out<KernelParameters>) {
        let Command::Launch(launch) = &runtime.nodes.get(node)?.command else { return Err(Error::InvalidValue) };
        let (kernel, Shape { grid, block, dynamic_lds_bytes, .. }) = (launch.function.kernel(), launch.shape);
        let explicit = kernel.metadata.arguments.iter().filter(|argument| argument.hidden().is_none());
        // The caller may keep the list as long as the node.
        let pointers = explicit.map(|argument| launch.arguments[argument.offset..].as_ptr()).collect::<Vec<_>>().leak();
        let (function, pointers, extra) = (kernel.descriptor.address, pointers.as_ptr(), std::ptr::null());
        put(out, KernelParameters { block, extra, function, grid, pointers, dynamic_lds_bytes })
    }

    fn hipGraphMemsetNodeGetParams(node: u64, out: Out<FillParameters>) {
        let Command::Fill { to, pattern, extent } = &runtime.nodes.get(node)?.command else { return Err(Error::InvalidValue) };
        let (Rows { start, pitch, .. }, element_bytes) = (to.rows, pattern.len() as u32);
        let value = pattern.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        put(out, FillParameters { start, element_bytes, height: extent[1], pitch, value, width: extent[0] / pattern.len() })
    }

    fn hipGraphMemcpyNodeGetParams(node: u64, out: Out<RuntimeCopy3D>) {
        let Command::Copy { to, from, extent } = &runtime.nodes.get(node)?.command else { return Err(Error::InvalidValue) };
        put(out, RuntimeCopy3D { from: side(from), to: side(to), extent: *extent, kind: INFERRED })
    }
}
