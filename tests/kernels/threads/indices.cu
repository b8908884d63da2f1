// Every thread of a three-dimensional launch has its own place.
//@ buffer out i32[2*3*2*5*2*3]
//@ buffer shape u32[7]
//@ launch number<<<(2, 3, 2), (5, 2, 3)>>>(out, shape)
//@ expect out = 0..#out
//@ expect shape = 2 3 2 5 2 3 32
__global__ void number(int* out, unsigned* shape) {
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int i = block * blockDim.x * blockDim.y * blockDim.z + thread;
    out[i] = i;
    dim3 grid = gridDim, size = blockDim;
    unsigned sizes[] = {grid.x, grid.y, grid.z, size.x, size.y, size.z, unsigned(warpSize)};
    if (i < 7) shape[i] = sizes[i];
}
