; CHECK-LABEL: @zero_outside
; CHECK: @zeros
; CHECK: select i1 %outside, ptr addrspace(1) %{{.*}}, ptr addrspace(1) %p
define i32 @zero_outside(i1 %outside, ptr addrspace(1) %p) {
start:
  br i1 %outside, label %end, label %inside
inside:
  %all = load <4 x i32>, ptr addrspace(1) %p, align 16
  %one = extractelement <4 x i32> %all, i32 1
  br label %end
end:
  %x = phi i32 [ 0, %start ], [ %one, %inside ]
  ret i32 %x
}

; CHECK-LABEL: @changed_inside
; CHECK: br i1 %outside
define i32 @changed_inside(i1 %outside, ptr addrspace(1) %p) {
start:
  br i1 %outside, label %end, label %inside
inside:
  %all = load <4 x i32>, ptr addrspace(1) %p, align 16
  %one = extractelement <4 x i32> %all, i32 1
  %more = add i32 %one, 1
  br label %end
end:
  %x = phi i32 [ 0, %start ], [ %more, %inside ]
  ret i32 %x
}
