//! Reports each kernel's use of registers and memory. Tools look for the words of NVIDIA's assembler, such as
//! `Used 8 registers`.

use redrtc::image::metadata::{Kernel, Metadata};
use redrtc::target::Target;
use redrtc::worker::protocol::Failure;

use crate::log::Log;

pub fn report(code_object: &[u8], target: &Target, log: &mut Log) -> Result<(), Failure> {
    let metadata = Metadata::read(code_object).map_err(|error| log.fail(Failure::Internal, &error.to_string()))?;
    for kernel in metadata.kernels {
        let Kernel { name, vgpr_count, sgpr_count, .. } = kernel;
        let (stack, shared) = (kernel.private_segment_fixed_size, kernel.group_segment_fixed_size);
        let spilled = kernel.vgpr_spill_count + kernel.sgpr_spill_count;
        log.inform(&format!(
            "ptxas info    : Compiling entry function '{name}' for '{target}'\n\
             ptxas info    : Function properties for {name}\n    \
             {stack} bytes stack frame, {spilled} spilled registers\n\
             ptxas info    : Used {vgpr_count} registers, {sgpr_count} scalar registers, {shared} bytes smem"
        ));
    }
    Ok(())
}
