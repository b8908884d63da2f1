//@ buffer in u8[64] = 1..65
//@ buffer out u8[112]
//@ launch copies<<<1, 1>>>(in, out, i32:5, i32:1)
//@ expect out = 1..17, 17..25, 25..29, 29 30 0 0, 33..38 0*11, 0*16, 0*16, 49..65, 1..17
__global__ void copies(const char* in, char* out, int bytes, int ignore) {
    __shared__ __align__(16) char staged[112];
    for (int i = 0; i < 112; i++) staged[i] = -1;
    __syncthreads();
    asm volatile("{ .reg .pred p; .reg .b64 policy; setp.ne.s32 p, %3, 0;"
                 "createpolicy.fractional.L2::evict_last.b64 policy, 1.0;"
                 "cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                 "cp.async.ca.shared::cta.global [%0+16], [%1+16], 8;"
                 "cp.async.ca.shared.global [%0+24], [%1+24], 4, 4;"
                 "cp.async.ca.shared.global [%0+28], [%1+28], 4, 2;"
                 "cp.async.commit_group;"
                 "cp.async.cg.shared.global [%0+32], [%1+32], 16, %2;"
                 "cp.async.cg.shared.global [%0+48], [%1], 16, 0;"
                 "cp.async.cg.shared.global [%0+64], [%1], 16, p;"
                 "not.pred p, p;"
                 "cp.async.cg.shared.global [%0+80], [%1+48], 16, p;"
                 "cp.async.cg.shared.global.L2::cache_hint [%0+96], [%1], 16, policy;"
                 "cp.async.wait_group 1; cp.async.wait_all; }"
                 :
                 : "r"(unsigned(__cvta_generic_to_shared(staged))), "l"(in), "r"(bytes), "r"(ignore)
                 : "memory");
    for (int i = 0; i < 112; i++) out[i] = staged[i];
}
