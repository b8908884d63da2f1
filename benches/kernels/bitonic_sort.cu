//@ buffer keys u32[256] = random(1)
//@ launch sort<<<2, 128>>>(keys, i32:7)
//@ expect keys
__global__ void sort(unsigned* keys, int levels) {
    __shared__ unsigned shared[128];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    shared[t] = keys[i];
    __syncthreads();
    for (int level = 1; level <= levels; level++)
        for (int step = level - 1; step >= 0; step--) {
            unsigned other = t ^ (1u << step);
            if (other > t && (shared[t] > shared[other]) != (t >> level & 1)) {
                unsigned kept = shared[t];
                shared[t] = shared[other], shared[other] = kept;
            }
            __syncthreads();
        }
    keys[i] = shared[t];
}
