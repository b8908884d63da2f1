//@ options -I${CUDA_INCLUDE}
//@ options -I${CUDA_INCLUDE} -arch=sm_90
//@ buffer in i32[384] = 0..384
//@ buffer warps i32[96]
//@ launch warp_algorithms<<<1, 96>>>(in, warps)
//@ expect warps = 0
//@ buffer one i32[32]
//@ buffer copy i32[128]
//@ launch block_algorithms<32><<<1, 32>>>(in, copy, one)
//@ expect one = 0
//@ expect copy = 0..128
//@ buffer part i32[48]
//@ buffer part_copy i32[192]
//@ launch block_algorithms<48><<<1, 48>>>(in, part_copy, part)
//@ expect part = 0
//@ expect part_copy = 0..192
//@ buffer three i32[96]
//@ buffer three_copy i32[384]
//@ launch block_algorithms<96><<<1, 96>>>(in, three_copy, three)
//@ expect three = 0
//@ expect three_copy = 0..384
#include <cuda/std/type_traits>
// CUDA 12's CUB uses this name for blocks of 48 threads, and NVRTC does not have it.
namespace std { using cuda::std::is_pointer; }
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include "checks.cuh"

struct Larger {
    template <class T> __device__ T operator()(T a, T b) const { return a > b ? a : b; }
};
struct Before {
    __device__ bool operator()(int a, int b) const { return a < b; }
};

// An algorithm with storage of its own for each group.
template <class Algorithm, int Groups = 1> __device__ Algorithm fresh(int group = 0) {
    __shared__ typename Algorithm::TempStorage storage[Groups];
    __syncthreads();
    return Algorithm(storage[group]);
}

template <int Size> __device__ void check_warp(const int* in, int& failed) {
    int i = threadIdx.x, group = i / Size, first = group * Size, scanned, items[2];
    CHECK(fresh<cub::WarpReduce<int, Size>, 12>(group).Sum(i) == sum_of(first, first + Size) || i != first);
    CHECK(fresh<cub::WarpReduce<double, Size>, 12>(group).Reduce(double(i), Larger()) == first + Size - 1 || i != first);
    CHECK(fresh<cub::WarpReduce<float, Size>, 12>(group).HeadSegmentedSum(i, i % 4 == 0) == 4 * i + 6 || i % 4);
    fresh<cub::WarpScan<int, Size>, 12>(group).ExclusiveSum(i, scanned);
    CHECK(scanned == sum_of(first, i));
    fresh<cub::WarpLoad<int, 2, cub::WARP_LOAD_TRANSPOSE, Size>, 12>(group).Load(in + 2 * first, items);
    CHECK(items[0] == 2 * i && items[1] == 2 * i + 1);
    items[0] = items[0] * 5 % (2 * Size), items[1] = items[1] * 5 % (2 * Size);
    fresh<cub::WarpMergeSort<int, 2, Size>, 12>(group).Sort(items, Before());
    CHECK(items[0] == 2 * (i - first) && items[1] == items[0] + 1);
}

__global__ void warp_algorithms(const int* in, int* out) {
    int failed = 0;
    check_warp<8>(in, failed), check_warp<32>(in, failed);
    out[threadIdx.x] = failed;
}

template <int Size> __global__ void block_algorithms(const int* in, int* copy, int* out) {
    int i = threadIdx.x, failed = 0, items[4], scanned[4], total;
    fresh<cub::BlockLoad<int, Size, 4, cub::BLOCK_LOAD_TRANSPOSE>>().Load(in, items);
    CHECK(items[0] == 4 * i && items[3] == 4 * i + 3);
    CHECK(fresh<cub::BlockReduce<int, Size>>().Sum(items) == sum_of(0, 4 * Size) || i);
    CHECK(fresh<cub::BlockReduce<float, Size>>().Sum(float(i), 21) == 210 || i);
    CHECK(fresh<cub::BlockReduce<double, Size, cub::BLOCK_REDUCE_RAKING>>().Reduce(double(i), Larger()) == Size - 1 || i);
    fresh<cub::BlockScan<int, Size>>().ExclusiveSum(items, scanned, total);
    CHECK(scanned[2] == sum_of(0, 4 * i + 2) && total == sum_of(0, 4 * Size));
    long long wide;
    fresh<cub::BlockScan<long long, Size, cub::BLOCK_SCAN_WARP_SCANS>>().InclusiveSum((long long)i << 32, wide);
    CHECK(wide == (long long)sum_of(0, i + 1) << 32);

    __shared__ unsigned bins[16];
    int samples[4];
    float keys[4];
    for (int k = 0; k < 4; k++) samples[k] = items[k] % 16, items[k] = items[k] * 37 % (4 * Size), keys[k] = items[k] - 9;
    fresh<cub::BlockHistogram<int, Size, 4, 16, cub::BLOCK_HISTO_ATOMIC>>().Histogram(samples, bins);
    __syncthreads();
    CHECK(bins[i % 16] == Size / 4);
    fresh<cub::BlockHistogram<int, Size, 4, 16, cub::BLOCK_HISTO_SORT>>().Histogram(samples, bins);
    __syncthreads();
    CHECK(bins[i % 16] == Size / 4);
    fresh<cub::BlockRadixSort<float, Size, 4, int>>().Sort(keys, items);
    CHECK(keys[1] == 4 * i - 8);
    fresh<cub::BlockStore<int, Size, 4, cub::BLOCK_STORE_VECTORIZE>>().Store(copy, items);
    out[i] = failed;
}
