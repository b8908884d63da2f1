// Scopes, labels and operands, and state that passes between asm statements and between functions.
//@ options --device-int128
//@ options --device-int128 -G
//@ buffer out u32[loop split carry immediate shadow helper wide alive][4] = 0
//@ launch statements<<<1, 4>>>(out)
//@ expect out[loop] = 0 2 6 12
//@ expect out[split] = 7 7 9 9
//@ expect out[carry] = 5 5 6 6
//@ expect out[immediate] = 0 8 16 24
//@ expect out[shadow] = 1 2 3 4
//@ expect out[helper] = 1 0 1 0
//@ expect out[wide] = 42
//@ expect out[alive] = 1 1 1 0
__device__ __forceinline__ unsigned triangle(unsigned n) {
    unsigned sum = 0;
    asm("{ .reg .pred %%p<2>; .reg .u32 n; mov.u32 n, %1;\n"
        "again: setp.eq.u32 %%p1, n, 0; @%%p1 bra done; // a comment\n"
        "add.u32 %0, %0, n; sub.u32 n, n, 1; bra again; done: }" : "+r"(sum) : "r"(n));
    return sum;
}

__device__ __forceinline__ unsigned add_low(unsigned a, unsigned b) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ __forceinline__ unsigned add_high(unsigned a) {
    asm volatile("addc.u32 %0, %0, 0;" : "+r"(a));
    return a;
}

__device__ __forceinline__ unsigned read_flag() {
    unsigned flag;
    asm volatile("selp.u32 %0, 1, 0, even;" : "=r"(flag));
    return flag;
}

__device__ __forceinline__ void leave_if(bool condition) {
    if (condition) asm volatile("exit;");
}

__global__ void statements(unsigned* out) {
    unsigned i = threadIdx.x;
    out += i;
    out[0] = triangle(i) + triangle(i);
    asm volatile("{ .reg .pred low;");
    asm volatile("setp.lt.u32 low, %0, 2;" ::"r"(i));
    asm volatile("selp.u32 %0, 7, 9, low; }" : "=r"(out[4]));
    add_low(0xfffffffe, i);
    out[8] = add_high(5);
    asm("shl.b32 %0, %1, %2 + WARP_SZ / 16;" : "=r"(out[12]) : "r"(i), "n"(1));
    asm("{ .reg .u32 t; add.u32 t, %1, 1; { .reg .u32 t; mov.u32 t, 50; } mov.u32 %0, t; }" : "=r"(out[16]) : "r"(i));
    asm volatile(".reg .pred even; setp.eq.u32 even, %0, 0;" ::"r"(i & 1));
    out[20] = read_flag();
    unsigned __int128 wide = (unsigned __int128)42 << 64;
    unsigned long long high;
    asm("mov.b128 {_, %0}, %1;" : "=l"(high) : "q"(wide));
    out[24] = high;
    asm volatile("{ .reg .pred never; setp.gt.u32 never, %0, 9; @never trap; @never brkpt; pmevent 1; }" ::"r"(i));
    leave_if(i == 3);
    out[28] = 1;
}
