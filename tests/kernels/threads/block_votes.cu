//@ buffer out i32[count all any][100]
//@ launch vote<<<1, 100>>>(out)
//@ expect out = 34*100 0*100 1*100
__global__ void vote(int* out) {
    int t = threadIdx.x;
    out[t] = __syncthreads_count(t % 3 == 0);
    out[100 + t] = __syncthreads_and(t != 70) != 0;
    out[200 + t] = __syncthreads_or(t == 99) != 0;
}
