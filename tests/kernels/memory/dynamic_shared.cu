// All extern arrays start at one aligned address, after the static ones.
//@ options
//@ options -G
//@ buffer out i32[mirrored aliased static misalignment][8]
//@ launch share<<<1, 8, 40000>>>(out, i32:9992)
//@ expect out = 7..-1:-1  0..8  9*8  0*8
extern __shared__ __align__(16) unsigned char raw[];

__device__ __noinline__ int read_raw(int i) { return reinterpret_cast<int*>(raw)[i]; }

__global__ void share(int* out, int start) {
    extern __shared__ int words[];
    __shared__ volatile char fixed[3];
    int t = threadIdx.x;
    fixed[t % 3] = 9;
    words[t] = -1, words[start + t] = t;
    __syncthreads();
    out[t] = words[start + 7 - t];
    out[8 + t] = read_raw(start + t);
    out[16 + t] = fixed[t % 3];
    out[24 + t] = reinterpret_cast<size_t>(raw) % 16;
}
