// __syncwarp orders memory, so each read sees the neighbour's latest store.
//@ buffer out i32[64]
//@ launch rotate<<<1, 64>>>(out)
//@ expect out = 3..32 0..3 35..64 32..35
__global__ void rotate(int* out) {
    __shared__ int slots[64];
    int t = threadIdx.x, neighbour = t & 32 | (t + 1) & 31, value = t;
    for (int round = 0; round < 3; round++) {
        slots[t] = value;
        __syncwarp();
        value = slots[neighbour];
        __syncwarp();
    }
    out[t] = value;
}
