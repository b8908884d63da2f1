// Outside a cooperative launch NVIDIA's driver may leave an earlier address in the registers.
//@ options
//@ options@amd
//@ buffer out u32[2]
//@ launch-cooperative registers<<<1, 1>>>(out)
//@ expect out = 1 7
//@ launch registers<<<1, 1>>>(out)
//@ expect out = _ 7
//@ expect@amd out = 0 7
__global__ void registers(unsigned* out) {
    unsigned high, low;
    asm("mov.u32 %0, %%envreg1; mov.u32 %1, %%envreg2;" : "=r"(high), "=r"(low));
    out[0] = (high | low) != 0;
    asm volatile("{ .reg .u32 at; mov.u32 at, %%reserved_smem_offset_1;"
                 "st.volatile.shared.u32 [at+284], 7; ld.volatile.shared.u32 %0, [at+284]; }" : "=r"(out[1]));
}
