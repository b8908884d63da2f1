// Neighbouring threads leave the loop at different times.
//@ options --fmad=false
//@ buffer steps u8[16*8]
//@ launch escape<<<(2, 1), (8, 8)>>>(steps)
//@ expect steps
__global__ void escape(unsigned char* steps) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    double real = column * 0.16 - 2, imaginary = threadIdx.y * 0.15, x = 0, y = 0;
    int step = 0;
    while (step < 60 && x * x + y * y < 4) {
        double next = x * x - y * y + real;
        y = 2 * x * y + imaginary, x = next, step++;
    }
    steps[threadIdx.y * 16 + column] = step;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= steps: 1 60*14 7 1 4 5 6 9 60*10 28 1 3 4 5 6 16 14 10 23 60*6 15 1 3*3 4 6 5 6 9 60*6 7 1 3*5 4 5 6 60 26 60*3 12
//=   15 1 2 3*5 4*2 6 7 60*2 7 5 4 1*2 2 3*5 4*2 5 8 15 5 4 3 1*2 2*2 3*5 4*2 6*2 4 3*2
