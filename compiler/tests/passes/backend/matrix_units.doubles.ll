; TARGET: gfx942
; Two sums, for each of two warps.
; CHECK-COUNT-4: call double @llvm.amdgcn.mfma.f64.4x4x4f64
define amdgpu_kernel void @k(ptr addrspace(1) %p, i64 %b, i64 %c) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <{ i64, i64 }>, ptr addrspace(1) %p, i32 %thread
  %a = load i64, ptr addrspace(1) %own
  %d = call <{ i64, i64 }> @redrtc.matrix.mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64(i64 %a, i64 %b, i64 %c, i64 0)
  store <{ i64, i64 }> %d, ptr addrspace(1) %own
  ret void
}

declare <{ i64, i64 }> @redrtc.matrix.mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64(i64, i64, i64, i64) convergent
