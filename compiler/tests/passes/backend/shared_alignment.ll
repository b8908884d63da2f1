; CHECK: store i32 1, {{.*}} align 16
; CHECK: store i32 2, {{.*}} align 8
; CHECK: store i32 3, {{.*}} align 4
; CHECK: store i32 4, {{.*}} align 1
@tile = addrspace(3) global [1024 x i8] poison, align 16
define void @f(i1 %back, i32 %unknown) {
start:
  br label %loop
loop:
  %offset = phi i32 [ 128, %start ], [ %next, %loop ]
  %creeping = phi i32 [ 0, %start ], [ %crept, %loop ]
  %up = add i32 %offset, 128
  %down = add i32 %offset, -128
  %next = select i1 %back, i32 %down, i32 %up
  %crept = add i32 %creeping, 20
  %a = getelementptr i8, ptr addrspace(3) @tile, i32 %offset
  %b = getelementptr i8, ptr addrspace(3) %a, i32 8
  %c = getelementptr i8, ptr addrspace(3) %a, i32 %creeping
  %d = getelementptr i8, ptr addrspace(3) %a, i32 %unknown
  store i32 1, ptr addrspace(3) %a, align 1
  store i32 2, ptr addrspace(3) %b, align 1
  store i32 3, ptr addrspace(3) %c, align 1
  store i32 4, ptr addrspace(3) %d, align 1
  br label %loop
}
