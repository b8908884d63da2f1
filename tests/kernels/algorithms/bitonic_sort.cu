//@ buffer keys i64 = 63..0:-2 -64..0:4 0..64:2 -1..-65:-4 -62..0:4 -3..-65:-4
//@ launch sort<<<1, #keys, #keys*8>>>(keys)
//@ expect keys = -64..64
__global__ void sort(long long* keys) {
    extern __shared__ long long shared[];
    unsigned t = threadIdx.x;
    shared[t] = keys[t];
    for (unsigned size = 2; size <= blockDim.x; size *= 2) {
        for (unsigned stride = size / 2; stride > 0; stride /= 2) {
            __syncthreads();
            unsigned other = t ^ stride;
            if (other > t && (shared[t] > shared[other]) == ((t & size) == 0)) {
                long long held = shared[t];
                shared[t] = shared[other];
                shared[other] = held;
            }
        }
    }
    __syncthreads();
    keys[t] = shared[t];
}
