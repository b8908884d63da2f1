// Barriers and fences make one thread's stores visible to another; clocks advance.
//@ buffer out i32[block numbered counted warp count and or old_count old_and old_or later][96]
//@ launch barriers<<<1, 96>>>(out)
//@ expect out[block] = 95..-1:-1
//@ expect out[numbered] = 195..99:-1
//@ expect out[counted] = 231..199:-1 263..231:-1 295..263:-1
//@ expect out[warp] = 331..299:-1 363..331:-1 395..363:-1
//@ expect out[count] = 32
//@ expect out[and] = 0
//@ expect out[or] = 1
//@ expect out[old_count] = 70
//@ expect out[old_and] = 1
//@ expect out[old_or] = 0
//@ expect out[later] = 1
#include "rows.cuh"

__global__ void barriers(int* out_rows) {
    __shared__ int slots[4][96];
    int i = column();
    long long start = clock64();
    Rows<int> out(out_rows);
    slots[0][i] = i;
    __syncthreads();
    out(slots[0][95 - i]);
    slots[1][i] = 100 + i;
    __threadfence_block();
    __barrier_sync(0);
    out(slots[1][95 - i]);
    slots[2][i] = 200 + i;
    __threadfence();
    __barrier_sync_count(1, 32);
    out(slots[2][i ^ 31]);
    slots[3][i] = 300 + i;
    __threadfence_system();
    __syncwarp();
    out(slots[3][i ^ 31]);
    out(__syncthreads_count(i % 3 == 0));
    out(__syncthreads_and(i != 70));
    out(__syncthreads_or(i == 70));
    out(syncthreads_count(i < 70));
    out(syncthreads_and(i < 96));
    out(syncthreads_or(i >= 96));
    clock_t middle = clock();
    __prof_trigger(0);
    __nanosleep(100);
    out(clock64() > start && clock() != middle);
}
