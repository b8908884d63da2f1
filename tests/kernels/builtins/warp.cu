// Votes, shuffles, matches and reductions of two warps, which share a wave where it has 64 lanes.
#include "rows.cuh"

//@ buffer exchange_x i32 = random(1, -4, 4)*32 3*32
//@ buffer exchange_out i32[activemask all_sync any_sync uni_sync ballot_sync shfl_sync shfl_up_sync shfl_down_sync
//@   shfl_xor_sync shfl_wide match_any_sync match_any_wide match_all_sync same match32_any_sync match64_any_sync
//@   match32_all_sync match64_all_sync reduce_add_sync reduce_min_sync reduce_max_sync reduce_and_sync reduce_or_sync
//@   reduce_xor_sync reduce_min_unsigned reduce_max_unsigned][#exchange_x]
//@ launch exchange<<<1, #exchange_x>>>(exchange_x, exchange_out)
//@ expect exchange_out
__global__ void exchange(const int* xs, int* out_rows) {
    int x = xs[column()];
    long long wide = column() * 0x140000000;
    int same;
    Rows<int> out(out_rows);
    out(__activemask());
    out(__all_sync(~0u, x > 0));
    out(__any_sync(~0u, x > 0));
    out(__uni_sync(~0u, x > 0));
    out(__ballot_sync(~0u, x > 0));
    out(__shfl_sync(~0u, column(), x, 8));
    out(__shfl_up_sync(~0u, float(column()), 3, 16));
    out(__shfl_down_sync(~0u, unsigned(column()), 5));
    out(__shfl_xor_sync(~0u, double(column()), 9, 8));
    out(__shfl_sync(~0u, wide, 31) >> 30);
    out(__match_any_sync(~0u, x));
    out(__match_any_sync(~0u, (long long)x << 32));
    out(__match_all_sync(~0u, double(x), &same));
    out(same);
    out(__match32_any_sync(~0u, x & 1));
    out(__match64_any_sync(~0u, x & 2));
    out(__match32_all_sync(~0u, x, &same));
    out(__match64_all_sync(~0u, 7, &same));
    out(__reduce_add_sync(~0u, x));
    out(__reduce_min_sync(~0u, x));
    out(__reduce_max_sync(~0u, x));
    out(__reduce_and_sync(~0u, x));
    out(__reduce_or_sync(~0u, x));
    out(__reduce_xor_sync(~0u, x));
    out(__reduce_min_sync(~0u, unsigned(x)));
    out(__reduce_max_sync(~0u, unsigned(x)));
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= exchange_out[activemask]: -1*64
//= exchange_out[all_sync]: 0*32 1*32
//= exchange_out[any_sync]: 1*64
//= exchange_out[uni_sync]: 0*32 1*32
//= exchange_out[ballot_sync]: 672072294*32 -1*32
//= exchange_out[shfl_sync]: 0 1 3 7*2 2 3 0 14 10 15 8 15 8 15 13 17 18 17 19 20*2 23 20 30 28 24 25 28 27 24*2 35*8
//=   43*8 51*8 59*8
//= exchange_out[shfl_up_sync]: 0 1 2 0 1 2 3 4 5 6 7 8 9 10 11 12 16 17 18 16 17 18 19 20 21 22 23 24 25 26 27 28 32 33
//=   34 32 33 34 35 36 37 38 39 40 41 42 43 44 48 49 50 48 49 50 51 52 53 54 55 56 57 58 59 60
//= exchange_out[shfl_down_sync]: 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 27 28 29
//=   30 31 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 59 60 61 62 63
//= exchange_out[shfl_xor_sync]: 0 1 2 3 4 5 6 7 1 0 3 2 5 4 7 6 16 17 18 19 20 21 22 23 17 16 19 18 21 20 23 22 32 33
//=   34 35 36 37 38 39 33 32 35 34 37 36 39 38 48 49 50 51 52 53 54 55 49 48 51 50 53 52 55 54
//= exchange_out[shfl_wide]: 155*32 315*32
//= exchange_out[match_any_sync]: -1006622591 134545410 537395268 4215832*2 131616 537395268 -1006622591 16777472 131616
//=   4215832 -1006622591 4215832 -1006622591 4215832 32768 134545410 131616 134545410 537395268 313524224*2 4215832
//=   313524224 16777472 313524224 -1006622591 134545410 313524224 537395268 -1006622591*2 -1*32
//= exchange_out[match_any_wide]: -1006622591 134545410 537395268 4215832*2 131616 537395268 -1006622591 16777472 131616
//=   4215832 -1006622591 4215832 -1006622591 4215832 32768 134545410 131616 134545410 537395268 313524224*2 4215832
//=   313524224 16777472 313524224 -1006622591 134545410 313524224 537395268 -1006622591*2 -1*32
//= exchange_out[match_all_sync]: 0*32 -1*32
//= exchange_out[same]: 0*32 1*32
//= exchange_out[match32_any_sync]: -676189279 676189278*4 -676189279 676189278 -676189279*3 676189278 -676189279
//=   676189278 -676189279 676189278*3 -676189279 676189278*2 -676189279*2 676189278 -676189279*4 676189278 -676189279
//=   676189278 -676189279*2 -1*32
//= exchange_out[match64_any_sync]: -558520189*2 558520188*5 -558520189 558520188*3 -558520189 558520188 -558520189
//=   558520188 -558520189*2 558520188 -558520189 558520188 -558520189*2 558520188 -558520189 558520188 -558520189*4
//=   558520188 -558520189*2 -1*32
//= exchange_out[match32_all_sync]: 0*32 -1*32
//= exchange_out[match64_all_sync]: -1*64
//= exchange_out[reduce_add_sync]: -11*32 96*32
//= exchange_out[reduce_min_sync]: -4*32 3*32
//= exchange_out[reduce_max_sync]: 3*64
//= exchange_out[reduce_and_sync]: 0*32 3*32
//= exchange_out[reduce_or_sync]: -1*32 3*32
//= exchange_out[reduce_xor_sync]: 3*32 0*32
//= exchange_out[reduce_min_unsigned]: 0*32 3*32
//= exchange_out[reduce_max_unsigned]: -1*32 3*32
