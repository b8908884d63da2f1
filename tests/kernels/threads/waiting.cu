// Threads that wait for others of their own warp, or of the warp that shares their wave.
//@ options
//@ options -G
//@ buffer lock i32[1] = 0
//@ buffer total i32[1] = 0
//@ launch spin_lock<<<2, 96>>>(lock, total, i32:2)
//@ expect total = 384
//@ buffer locks i32[2] = 0
//@ buffer counts i32[2] = 0
//@ launch lock_in_loop<<<1, 64>>>(locks, counts, i32:3)
//@ expect counts = 192 0
//@ buffer turns i32[2] = 0
//@ launch locks_in_turn<<<1, 64>>>(locks, turns, i32:3)
//@ expect turns = 128 64
//@ buffer out i32[80]
//@ launch relay<<<1, 80>>>(out)
//@ expect out = 79..-1:-1
//@ buffer sums i32[64]
//@ launch ping_pong<<<1, 64>>>(sums, i32:3)
//@ expect sums = 96*32 192*32
//@ buffer taken i32[32]
//@ launch named_barriers<<<1, 64>>>(taken, i32:3)
//@ expect taken = 3..99:3
//@ buffer tiles i32[6] = 0
//@ buffer ticket i32[1] = 0
//@ launch look_back<<<2, 96>>>(tiles, ticket)
//@ expect tiles = 1 2 4 8 16 32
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

// With no barrier in the outer loop, LLVM gives both loops one header.
__global__ void lock_in_loop(int* lock, volatile int* total, int rounds) {
    do {
        while (atomicCAS(lock, 0, 1) != 0) {}
        __threadfence();
        *total = *total + 1;
        __threadfence();
    } while (atomicExch(lock, 0) == 1 && --rounds > 0);
}

__global__ void locks_in_turn(int* locks, volatile int* totals, int rounds) {
    for (int round = 0; round < rounds;) {
        if (atomicCAS(locks + round % 2, 0, 1) != 0) continue;
        __threadfence();
        totals[round % 2] = totals[round % 2] + 1;
        __threadfence();
        atomicExch(locks + round++ % 2, 0);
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

__global__ void named_barriers(int* taken, int rounds) {
    __shared__ int slots[32];
    int lane = threadIdx.x % 32, sum = 0;
    for (int round = 0; round < rounds; round++) {
        if (threadIdx.x < 32) {
            slots[lane] = lane + round;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            taken[lane] = sum += slots[lane];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}

// Each warp waits for the results of all earlier ones, and publishes their sum plus 1.
__global__ void look_back(volatile int* tiles, int* ticket) {
    int lane = threadIdx.x % 32, seen;
    int tile = __shfl_sync(~0u, lane == 0 ? atomicAdd(ticket, 1) : 0, 0);
    do seen = lane < tile ? tiles[lane] : 0;
    while (__any_sync(~0u, lane < tile && seen == 0));
    int sum = __reduce_add_sync(~0u, seen);
    if (lane == 0) tiles[tile] = sum + 1;
}
