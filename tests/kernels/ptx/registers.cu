// Special registers. Of those whose values are the machine's own, only what PTX promises is checked.
//@ buffer out b32[2][10]
//@ buffer promises u32[6]
//@ launch registers<<<(2, 3, 4), (5, 4, 3), 256>>>(out, promises)
//@ expect out
//@ expect promises = 1
#define READ(name) [] { unsigned r; asm volatile("mov.u32 %0, %%" name ";" : "=r"(r)); return r; }()
#define READ64(name) [] { unsigned long long r; asm volatile("mov.u64 %0, %%" name ";" : "=l"(r)); return r; }()

__global__ void registers(unsigned* out, unsigned* promises) {
    if (blockIdx.x != 1 || blockIdx.y != 2 || blockIdx.z != 3 || threadIdx.x != 4 || threadIdx.y != 3) return;
    if (threadIdx.z == 1) return;
    out += threadIdx.z * 5;
    out[0] = READ("tid.x") | READ("tid.y") << 8 | READ("tid.z") << 16;
    out[1] = READ("ntid.x") | READ("ntid.y") << 8 | READ("ntid.z") << 16;
    out[2] = READ("ctaid.x") | READ("ctaid.y") << 8 | READ("ctaid.z") << 16;
    out[3] = READ("nctaid.x") | READ("nctaid.y") << 8 | READ("nctaid.z") << 16;
    out[4] = READ("laneid") | READ("dynamic_smem_size") << 8;
    out[5] = READ("lanemask_eq");
    out[6] = READ("lanemask_lt");
    out[7] = READ("lanemask_le");
    out[8] = READ("lanemask_gt");
    out[9] = READ("lanemask_ge");
    if (threadIdx.z != 0) return;

    unsigned long long cycles = READ64("clock64"), time = READ64("globaltimer");
    unsigned low_cycles = READ("clock"), low_time = READ("globaltimer_lo");
    asm volatile("nanosleep.u32 20000;");
    promises[0] = READ64("clock64") > cycles && READ("clock") != low_cycles && READ("clock_hi") >= cycles >> 32;
    promises[1] = READ64("globaltimer") >= time && READ("globaltimer_hi") >= time >> 32 &&
                  READ("globaltimer_lo") - low_time < 1u << 31;
    promises[2] = READ("warpid") < READ("nwarpid");
    promises[3] = READ("smid") < READ("nsmid");
    promises[4] = READ("total_smem_size") >= 256;
    promises[5] = READ64("gridid") == READ64("gridid");
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out[0]: 0x304 0x30405 0x30201 0x40302 0x10013 0x80000 0x7ffff 0xfffff 0xfff00000 0xfff80000
//= out[1]: 0x20304 0x30405 0x30201 0x40302 0x1001b 0x8000000 0x7ffffff 0xfffffff 0xf0000000 0xf8000000
