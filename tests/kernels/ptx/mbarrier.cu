//@ options -arch=sm_90
//@ buffer seen u32[10]
//@ launch phases<<<1, 1>>>(seen)
//@ expect seen = 5 0 3 1 0 1 0 1 0 1
//@ buffer in i32[96] = 0..96
//@ buffer out i32[96]
//@ launch bulk<<<1, 96>>>(in, out)
//@ expect out = 95..-1:-1
#define RUN(text) asm volatile(text : "+l"(token) : "r"(at) : "memory")
#define TEST(text) asm volatile("{ .reg .pred p; " text " selp.u32 %0, 1, 0, p; }" : "=r"(*seen++) : "r"(at), "l"(token) : "memory")
#define PENDING() asm volatile("mbarrier.pending_count.b64 %0, %1;" : "=r"(*seen++) : "l"(token))

__global__ void phases(unsigned* seen) {
    __shared__ unsigned long long barrier;
    unsigned at = __cvta_generic_to_shared(&barrier);
    unsigned long long token = 0;
    RUN("mbarrier.init.shared.b64 [%1], 5;");
    RUN("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 2;");
    PENDING();
    TEST("mbarrier.test_wait.shared.b64 p, [%1], %2;");
    RUN("mbarrier.arrive_drop.noComplete.shared.b64 %0, [%1], 2;");
    PENDING();
    asm volatile("mbarrier.arrive.b64 %0, [%1];" : "=l"(token) : "l"(&barrier) : "memory");
    TEST("mbarrier.try_wait.acquire.cta.shared::cta.b64 p, [%1], %2, 100;");

    // Three arrivals are left in each phase, and then two.
    RUN("mbarrier.arrive.release.cta.shared.b64 _, [%1], 2;");
    TEST("mbarrier.test_wait.parity.shared.b64 p, [%1], 1;");
    RUN("mbarrier.arrive_drop.shared.b64 _, [%1];");
    TEST("mbarrier.try_wait.parity.shared.b64 p, [%1], 1;");

    RUN("mbarrier.expect_tx.relaxed.cta.shared.b64 [%1], 16;");
    RUN("mbarrier.arrive.expect_tx.shared.b64 %0, [%1], 32; mbarrier.arrive.shared.b64 _, [%1];");
    TEST("mbarrier.test_wait.shared.b64 p, [%1], %2;");
    RUN("mbarrier.complete_tx.relaxed.cta.shared.b64 [%1], 48;");
    TEST("mbarrier.try_wait.shared.b64 p, [%1], %2;");

    RUN("cp.async.mbarrier.arrive.shared.b64 [%1]; mbarrier.arrive.shared.b64 %0, [%1];");
    TEST("mbarrier.test_wait.shared.b64 p, [%1], %2;");
    RUN("cp.async.mbarrier.arrive.noinc.shared.b64 [%1];");
    TEST("again: mbarrier.test_wait.shared.b64 p, [%1], %2; @!p bra again;");
    RUN("mbarrier.inval.shared.b64 [%1];");
}

__global__ void bulk(const int* in, int* out) {
    __shared__ __align__(16) int staged[96], reversed[96];
    __shared__ unsigned long long barrier;
    unsigned at = __cvta_generic_to_shared(&barrier), i = threadIdx.x;
    unsigned long long token = 0;
    if (i == 0) RUN("mbarrier.init.shared.b64 [%1], 1; fence.mbarrier_init.release.cluster; fence.proxy.async;");
    __syncthreads();
    if (i == 40) {
        RUN("mbarrier.arrive.expect_tx.shared.b64 _, [%1], 384;");
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], 384, [%2];"
                     :: "r"(unsigned(__cvta_generic_to_shared(staged))), "l"(in), "r"(at) : "memory");
    }
    RUN("{ .reg .pred p; again: mbarrier.try_wait.parity.shared.b64 p, [%1], 0; @!p bra again; }");
    reversed[i] = staged[95 - i];
    RUN("fence.proxy.async.shared::cta;");
    __syncthreads();
    if (i == 0)
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 384;"
                     "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"
                     :: "l"(out), "r"(unsigned(__cvta_generic_to_shared(reversed))) : "memory");
}
