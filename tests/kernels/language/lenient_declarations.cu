// A memory space may follow a struct's closing brace, and an extern variable of known size needs no definition.
//@ buffer out i32[after_brace extern_array extern_scalar shifted][4]
//@ launch exchange<int><<<1, 4>>>(out, i32:3)
//@ expect out = 3 2 1 0  13 12 11 10  7 7 7 7  -8 -16 -32 -64
template <class T> __global__ void exchange(T* out, T bits) {}

template <> void exchange<int>(int* out, int bits) {
    struct { int slots[4]; } __shared__ block;
    extern __shared__ int sized[4];
    extern __shared__ int scalar;
    int i = threadIdx.x;
    block.slots[i] = i;
    sized[i] = 10 + i;
    if (i == 0) scalar = 7;
    __syncthreads();
    out[i] = block.slots[3 - i];
    out[4 + i] = sized[3 - i];
    out[8 + i] = out > 0 ? scalar : 0;
    out[12 + i] = (-1 << bits) << i;
}
