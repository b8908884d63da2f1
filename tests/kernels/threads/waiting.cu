// Threads that wait for others of their own warp, or of the warp that shares their wave.
//@ options
//@ options -G
//@ buffer lock i32[1] = 0
//@ buffer total i32[1] = 0
//@ launch spin_lock<<<2, 96>>>(lock, total, i32:2)
//@ expect total = 384
//@ buffer out i32[80]
//@ launch relay<<<1, 80>>>(out)
//@ expect out = 79..-1:-1
//@ buffer sums i32[64]
//@ launch ping_pong<<<1, 64>>>(sums, i32:3)
//@ expect sums = 96*32 192*32
__global__ void spin_lock(int* lock, volatile int* total, int rounds) {
    for (int round = 0; round < rounds; round++) {
        while (atomicCAS(lock, 0, 1) != 0) {}
        __threadfence();
        *total = *total + 1;
        __threadfence();
        atomicExch(lock, 0);
        __syncthreads();
    }
}

// Each thread waits for the next higher one, and then they all exchange values.
__global__ void relay(int* out) {
    __shared__ volatile int turn, count, order[80];
    int i = threadIdx.x;
    if (i == 0) turn = 79, count = 0;
    __syncthreads();
    while (turn != i) {}
    int place = count;
    count = place + 1;
    __threadfence_block();
    turn = i - 1;
    order[79 - (i ^ 1)] = __shfl_xor_sync(i < 64 ? ~0u : 0xffff, place, 1);
    __syncthreads();
    out[i] = order[79 - i];
}

// The first warp sends 1, 2 and 3 in turn. The second adds them up over its lanes, and answers each with 1.
__global__ void ping_pong(int* sums, int rounds) {
    __shared__ volatile int sent, answered;
    int lane = threadIdx.x % 32, sum = 0;
    if (threadIdx.x == 0) sent = 0, answered = 0;
    __syncthreads();
    for (int round = 1; round <= rounds; round++) {
        if (threadIdx.x < 32) {
            if (lane == 5) {
                sent = round;
                while (answered != round) {}
            }
            __syncwarp();
            sum += __reduce_add_sync(~0u, answered - round + 1);
        } else {
            while (__any_sync(~0u, sent != round)) {}
            sum += __reduce_add_sync(~0u, sent);
            if (lane == 9) answered = round;
        }
    }
    sums[threadIdx.x] = sum;
}
