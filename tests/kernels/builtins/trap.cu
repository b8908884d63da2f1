// A trap fails the launch.
//@ launch stop<<<1, 32>>>()
//@ aborts
__global__ void stop() {
    if (threadIdx.x == 7) __trap();
}
