//@ options
//@ options -G
//@ buffer out i32[fibonacci is_even][10]
//@ launch recurse<<<1, 10>>>(out)
//@ expect out[fibonacci] = 0 1 1 2 3 5 8 13 21 34
//@ expect out[is_even] = 1 0
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__device__ bool is_odd(int n);
__device__ __noinline__ bool is_even(int n) { return n == 0 || is_odd(n - 1); }
__device__ __noinline__ bool is_odd(int n) { return n != 0 && is_even(n - 1); }

__global__ void recurse(int* out) {
    out[threadIdx.x] = fibonacci(threadIdx.x);
    out[10 + threadIdx.x] = is_even(threadIdx.x);
}
