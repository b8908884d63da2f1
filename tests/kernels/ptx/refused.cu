// What cannot be translated is an error that names it, but only where it is reachable.
//@ options -arch=sm_90
//@ unsupported refused.cu(11)
//@ unsupported `bar.red.popc.u32`: a reduction over a part of a block
//@ unsupported `griddepcontrol.wait`
//@ unsupported `.param` is not supported here
__global__ void kernel(unsigned* out, bool flag) {
    unsigned long long address;
    asm volatile("cvta.to.global.u64 %0, %1;" : "=l"(address) : "l"(out));
    asm volatile("bar.sync 1, 32;");
    asm volatile("{ .reg .pred p; .reg .u32 n; setp.eq.u32 p, 0, 0; bar.red.popc.u32 n, 1, 64, p; }");
    if (flag) asm volatile("griddepcontrol.wait;");
    asm volatile("ld.param.u32 %0, [%1];" : "=r"(*out) : "l"(address));
}
