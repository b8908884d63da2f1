//@ options
//@ options -G
//@ buffer out i32[4][64]
//@ launch hand_over<<<1, 192>>>(out)
//@ expect out = 0..256
//@ buffer mirrored i32[192]
//@ launch halves<<<1, 192>>>(mirrored)
//@ expect mirrored = 63..-1:-1 191..63:-1
// Two warps fill a buffer four times, two others empty it, and the last two take no part.
__global__ void hand_over(int* out) {
    __shared__ int slots[64];
    int t = threadIdx.x;
    for (int round = 0; round < 4 && t < 128; round++) {
        if (t < 64) {
            if (round > 0) asm volatile("bar.sync 2, 128;" ::: "memory");
            slots[63 - t] = round * 64 + 63 - t;
            asm volatile("bar.arrive 1, 128;" ::: "memory");
        } else {
            asm volatile("barrier.sync 1, 128;" ::: "memory");
            out[round * 64 + t - 64] = slots[t - 64];
            if (round < 3) asm volatile("barrier.arrive 2, 128;" ::: "memory");
        }
    }
}

__global__ void halves(int* mirrored) {
    __shared__ int slots[192];
    int t = threadIdx.x, first = t < 64 ? 0 : 64, count = t < 64 ? 64 : 128;
    slots[t] = t;
    __barrier_sync_count(1 + (t >= 64), count);
    mirrored[t] = slots[first + count - 1 - (t - first)];
}
