// Arrays of several alignments, one of them in a function, do not overlap.
//@ buffer out f64[70]
//@ launch mirror<<<1, 70>>>(out)
//@ expect out = 7659..-1:-111
template <class T> __device__ T mirrored(T value) {
    __shared__ T slots[70];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[69 - threadIdx.x];
}

__global__ void mirror(double* out) {
    __shared__ char bytes[70];
    bytes[threadIdx.x] = threadIdx.x;
    double sum = mirrored<double>(threadIdx.x * 100) + mirrored<short>(threadIdx.x * 10);
    out[threadIdx.x] = sum + bytes[69 - threadIdx.x];
}
