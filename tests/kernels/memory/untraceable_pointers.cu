// A pointer that the compiler cannot follow still reaches each kind of memory, however its address got there.
//@ options -DPOINTER=out+1
//@ options -DPOINTER=&shared
//@ options -DPOINTER=&local
//@ options -DPOINTER=&global
//@ options -DPOINTER=tiles+threadIdx.x
//@ buffer out i32[2] = 0
//@ launch reach<<<1, 1>>>(out)
//@ expect out = 42 _
__device__ int global;
__device__ int* volatile slot;

__device__ __noinline__ int write_and_read() {
    *slot = 40;
    *slot += 2;
    return *slot;
}

__global__ void reach(int* out) {
    __shared__ int shared, tiles[4];
    int local;
    slot = POINTER;
    out[0] = write_and_read();
}
