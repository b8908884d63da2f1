//@ options -I${CUDA_INCLUDE}
//@ options -I${CUDA_INCLUDE} -arch=sm_90
//@ buffer small i32[96]
//@ launch within_warps<<<1, (16, 3, 2)>>>(small)
//@ expect small = 0
//@ buffer large i32[256]
//@ launch across_warps<<<1, 256>>>(large)
//@ expect large = 0
//@ buffer in i32[128] = 0..128
//@ buffer copied i32[48]
//@ launch copies<<<1, 48>>>(in, copied)
//@ expect copied = 0
//@ buffer board i32[192]
//@ buffer whole i32[192]
//@ launch-cooperative grid_wide<<<(2, 2, 1), 48>>>(board, whole)
//@ expect whole = 0
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "checks.cuh"
namespace cg = cooperative_groups;

template <int Size> __device__ void check_tile(cg::thread_block block, int& failed) {
    auto tile = cg::tiled_partition<Size>(block);
    int i = block.thread_rank(), first = i / Size * Size;
    CHECK(tile.thread_rank() == i % Size && tile.meta_group_rank() == i / Size);
    CHECK(tile.shfl(i, Size - 1) == first + Size - 1);
    CHECK(tile.shfl(i, 0) == first);
    CHECK(tile.any(i == 0) == (first == 0));
    CHECK(tile.all(i != 0) == (first != 0));
    CHECK(cg::reduce(tile, i, cg::plus<int>()) == sum_of(first, first + Size));
    CHECK(cg::reduce(tile, float(i), cg::greater<float>()) == first + Size - 1);
    CHECK(cg::inclusive_scan(tile, i) == sum_of(first, i + 1));
    CHECK(cg::exclusive_scan(tile, double(i)) == sum_of(first, i));
    __shared__ int board[256];
    board[i] = i + Size;
    tile.sync();
    CHECK(board[i ^ (Size - 1)] == (i ^ (Size - 1)) + Size);
}

__global__ void within_warps(int* out) {
    cg::thread_block block = cg::this_thread_block();
    int i = block.thread_rank(), lane = i % 32, failed = 0;
    CHECK(block.size() == 96 && i == threadIdx.x + 16 * threadIdx.y + 48 * threadIdx.z);
    check_tile<1>(block, failed), check_tile<2>(block, failed), check_tile<4>(block, failed);
    check_tile<8>(block, failed), check_tile<16>(block, failed), check_tile<32>(block, failed);

    auto warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    CHECK(eight.ballot(i % 2) == 0xaa);
    CHECK(eight.match_any(i / 4) == (i % 8 < 4 ? 0x0f : 0xf0));
    CHECK(eight.shfl_down(i, 3) == (i % 8 < 5 ? i + 3 : i));
    CHECK(cg::tiled_partition(block, 4).thread_rank() == i % 4);
    auto labelled = cg::labeled_partition(warp, lane % 3);
    CHECK(labelled.size() == (lane % 3 == 2 ? 10 : 11) && labelled.thread_rank() == lane / 3);
    CHECK(cg::inclusive_scan(labelled, 2) == lane / 3 * 2 + 2);
    auto half = cg::binary_partition(warp, lane % 2 == 1);
    CHECK(cg::reduce(half, float(lane), cg::plus<float>()) == 240 + lane % 2 * 16);
    warp.sync();
    if (lane % 4 == 1) {
        cg::coalesced_group active = cg::coalesced_threads();
        CHECK(active.size() == 8 && active.thread_rank() == lane / 4);
        CHECK(active.shfl(lane, 2) == 9);
        CHECK(cg::reduce(active, lane, cg::plus<int>()) == 120);
    }
    out[i] = failed;
}

__global__ void across_warps(int* out) {
    cg::thread_block block = cg::this_thread_block();
    int failed = 0;
    check_tile<64>(block, failed), check_tile<128>(block, failed);
    out[threadIdx.x] = failed;
}

__global__ void copies(const int* in, int* out) {
    __shared__ __align__(16) int staged[128], odd[51];
    cg::thread_block block = cg::this_thread_block();
    int i = threadIdx.x, failed = 0;
    cg::memcpy_async(block, staged, in, sizeof staged);
    cg::memcpy_async(block, odd, 51, in + 1, 51);
    cg::wait_prior<1>(block);
    cg::wait(block);
    CHECK(staged[127 - i] == 127 - i && odd[50 - i] == 51 - i);
    out[i] = failed;
}

__global__ void grid_wide(int* board, int* out) {
    cg::grid_group grid = cg::this_grid();
    int i = grid.thread_rank(), failed = 0;
    CHECK(grid.is_valid() && grid.size() == 192);
    for (int round = 0; round < 3; round++) {
        board[i] = i + round;
        grid.sync();
        CHECK(board[191 - i] == 191 - i + round);
        grid.sync();
    }
    out[i] = failed;
}
