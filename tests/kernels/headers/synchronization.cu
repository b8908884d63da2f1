// Built for sm_80, awbarrier uses counts beyond the range of the H200 that checks these tests.
//@ options -I${CUDA_INCLUDE} -arch=sm_90
//@ options@amd -I${CUDA_INCLUDE}
//@ buffer counters i32[4] = 0
//@ buffer real f64[1] = 0
//@ buffer bytes u8[4] = 0
//@ buffer out i32[96]
//@ launch atomics<<<1, 96>>>(counters, real, bytes, out)
//@ expect counters = 4560 95 192 96
//@ expect real = 48
//@ expect bytes = 24
//@ expect out = 0
//@ buffer in i32[384] = 0..384
//@ buffer met i32[96]
//@ launch barriers<<<1, 96>>>(in, met)
//@ expect met = 0
//@ buffer piped i32[96]
//@ launch pipelines<<<1, 96>>>(in, piped)
//@ expect piped = 0
//@ buffer plain i32[96]
//@ launch primitives<<<1, 96>>>(in, plain)
//@ expect plain = 0
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda_awbarrier.h>
#include <cuda_pipeline.h>
#include "checks.cuh"
using Barrier = cuda::barrier<cuda::thread_scope_block>;

__device__ cuda::binary_semaphore<cuda::thread_scope_device> guard(1);

__global__ void atomics(int* counters, double* real, unsigned char* bytes, int* out) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> flag;
    int i = threadIdx.x, failed = 0;
    if (i == 0) flag.store(0);
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_device>(counters[0]).fetch_add(i, cuda::memory_order_relaxed);
    cuda::atomic_ref<int>(counters[1]).fetch_max(i);
    cuda::atomic_ref<int, cuda::thread_scope_block> swapped(counters[2]);
    for (int old = swapped.load(cuda::memory_order_acquire); !swapped.compare_exchange_weak(old, old + 2);) {}
    cuda::atomic_ref<double, cuda::thread_scope_device>(*real).fetch_add(0.5);
    cuda::atomic_ref<unsigned char, cuda::thread_scope_device>(bytes[i % 4]).fetch_add(1);
    guard.acquire();
    counters[3]++;
    guard.release();
    if (i == 33) flag.store(7), flag.notify_all();
    else flag.wait(0);
    CHECK(flag.load() == 7);
    out[i] = failed;
}

__global__ void barriers(const int* in, int* out) {
    __shared__ Barrier all, filled, emptied;
    __shared__ __align__(16) int board[96];
    auto block = cooperative_groups::this_thread_block();
    int i = threadIdx.x, failed = 0;
    if (i == 0) init(&all, 96), init(&filled, 96), init(&emptied, 96);
    block.sync();
    cuda::memcpy_async(block, board, in + 4, cuda::aligned_size_t<16>(sizeof board), all);
    all.arrive_and_wait();
    CHECK(board[95 - i] == 99 - i);
    all.wait(all.arrive());
    cuda::memcpy_async(board + i, in + 2 * i, sizeof(int), all);
    all.arrive_and_wait();
    CHECK(board[95 - i] == 190 - 2 * i);

    // The first warp produces for the other two.
    for (int round = 0; round < 3; round++) {
        if (i < 32) {
            emptied.arrive_and_wait();
            board[i] = i * round;
            (void)filled.arrive();
        } else {
            (void)emptied.arrive();
            filled.arrive_and_wait();
            CHECK(board[i % 32] == i % 32 * round);
        }
    }
    if (i % 2) all.arrive_and_drop();
    else all.arrive_and_wait(), all.arrive_and_wait();
    out[i] = failed;
}

__global__ void pipelines(const int* in, int* out) {
    __shared__ __align__(16) int stages[2][96], own[96];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    auto block = cooperative_groups::this_thread_block();
    int i = threadIdx.x, failed = 0;
    auto shared = cuda::make_pipeline(block, &state);
    for (int used = 0, fetched = 0; used < 4; used++) {
        for (; fetched < 4 && fetched < used + 2; fetched++) {
            shared.producer_acquire();
            cuda::memcpy_async(block, stages[fetched % 2], in + 96 * fetched, sizeof stages[0], shared);
            shared.producer_commit();
        }
        shared.consumer_wait();
        CHECK(stages[used % 2][95 - i] == 96 * used + 95 - i);
        shared.consumer_release();
    }
    auto single = cuda::make_pipeline();
    single.producer_acquire();
    cuda::memcpy_async(own + i, in + 3 * i, sizeof(int), single);
    single.producer_commit();
    cuda::pipeline_consumer_wait_prior<0>(single);
    CHECK(own[i] == 3 * i);
    out[i] = failed;
}

__global__ void primitives(const int* in, int* out) {
    __shared__ __align__(16) int board[192];
    __shared__ __mbarrier_t barrier;
    __shared__ nvcuda::experimental::awbarrier wrapped;
    int i = threadIdx.x, failed = 0;
    if (i == 0) __mbarrier_init(&barrier, 96), init(&wrapped, 96);
    __syncthreads();
    __pipeline_memcpy_async(board + 2 * i, in + 2 * i, 8, 4);
    __pipeline_commit();
    __pipeline_arrive_on(&barrier);
    for (__mbarrier_token_t token = __mbarrier_arrive(&barrier); !__mbarrier_test_wait(&barrier, token);) {}
    __pipeline_wait_prior(0);
    CHECK(board[190 - 2 * i] == 190 - 2 * i && board[191 - 2 * i] == 0);
    wrapped.arrive_and_wait();
    board[i] = -i;
    wrapped.arrive_and_wait();
    CHECK(board[95 - i] == i - 95);
    if (i % 2) wrapped.arrive_and_drop();
    else wrapped.arrive_and_wait(), wrapped.arrive_and_wait();
    out[i] = failed;
}
