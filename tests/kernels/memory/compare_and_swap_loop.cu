// A float maximum built from compare-and-swap, in shared and then in global memory.
//@ buffer in f32 = -50..40 77.5 40..77
//@ buffer largest f32 = -inf
//@ launch maximum<<<2, 64>>>(in, largest)
//@ expect largest = 77.5
__device__ void raise_to(float* target, float value) {
    int* bits = reinterpret_cast<int*>(target);
    int seen = *bits, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (seen != assumed);
}

__global__ void maximum(const float* in, float* largest) {
    __shared__ float of_block;
    if (threadIdx.x == 0) of_block = -1e30f;
    __syncthreads();
    raise_to(&of_block, in[blockIdx.x * blockDim.x + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) raise_to(largest, of_block);
}
