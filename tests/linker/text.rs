//! IR text from other compilers.

use redrtc::linker::LinkOptions;

use crate::gpu::{assert_refused, on_each_gpu};

const AMDGPU: &str = "target triple = \"amdgcn-amd-amdhsa\"\n";
const DOUBLING: &str = "define float @change(float %x) #0 {\n %y = fadd float %x, %x\n ret float %y\n}\n";

#[test]
fn text_for_amds_and_nvidias_targets_links() {
    on_each_gpu(|gpu| {
        let amd = format!("\u{feff}{AMDGPU}{DOUBLING}attributes #0 = {{ nounwind }}\n").replace('\n', "\r\n");
        let nvidia = r#"target triple = "nvptx64-nvidia-cuda"
            define void @kernel(ptr %values) {
              %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
              %place = getelementptr float, ptr %values, i32 %thread
              %old = load float, ptr %place
              %new = call float @change(float %old)
              store float %new, ptr %place
              ret void
            }
            declare float @change(float)
            !nvvm.annotations = !{!0}
            !0 = !{ptr @kernel, !"kernel", i32 1}"#;
        let units = [nvidia.as_bytes(), amd.as_bytes()];
        assert_eq!(gpu.link_and_run(&units, LinkOptions::default(), &[1.0, 2.0]), [2.0, 4.0]);
    });
}

#[test]
fn what_cannot_be_honoured_is_refused() {
    let version = "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"amdhsa_code_object_version\", i32 400}";
    for (text, message) in [
        (format!("{AMDGPU}{DOUBLING}attributes #0 = {{ \"target-features\"=\"+wavefrontsize64\" }}"), "of 64 lanes"),
        (format!("{AMDGPU}@__oclc_ISA_version = addrspace(4) constant i32 9010"), "compiled for gfx90a"),
        (format!("{AMDGPU}{version}"), "code object version 4"),
        (format!("{AMDGPU}target datalayout = \"i128:64\"\n@v = addrspace(1) global {{i8, i128}} undef"), "offsets"),
        (format!("{AMDGPU}define void @f() {{\n nonsense\n}}"), "unit0: line 3"),
        (format!("target triple = \"x86_64-linux-gnu\"\n{DOUBLING}"), "x86_64"),
    ] {
        assert_refused("gfx1100", &[text.as_bytes()], LinkOptions::default(), &[message]);
    }
}
