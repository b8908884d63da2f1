// Each kernel runs with as many threads as its bounds allow.
//@ buffer small i32[256]
//@ buffer large i32[1024]
//@ launch mirror<256, 4><<<1, 256>>>(small)
//@ launch mirror<1024, 2><<<1, 1024>>>(large)
//@ expect small = 255..-1:-1
//@ expect large = 1023..-1:-1
template <int Threads, int Blocks> __global__ void __launch_bounds__(Threads, Blocks) mirror(int* out) {
    __shared__ int slots[Threads];
    slots[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = slots[Threads - 1 - threadIdx.x];
}
