// Variables keep their values between launches, and the host sees them.
//@ global launches i32[1]
//@ global totals f64[3]
//@ global step f64 = 0.5
//@ expect launches = 0
//@ expect totals = 1 2 3
//@ launch advance<<<1, 3>>>()
//@ launch advance<<<1, 3>>>()
//@ expect launches = 2
//@ expect totals = 2 3 4
__device__ int launches;
__device__ double totals[3] = {1, 2, 3};
__device__ double step;
__device__ double* last_total = &totals[2];

__global__ void advance() {
    *(last_total - threadIdx.x) += step;
    if (threadIdx.x == 0) launches++;
}
