// A switch with fall-through, continue, break and goto, all divergent.
//@ buffer out i32[40]
//@ launch branch<<<1, 40>>>(out)
//@ expect out
__global__ void branch(int* out) {
    int value = threadIdx.x;
    for (int round = 0; round < 20; round++) {
        switch (value % 7) {
        case 0: value += 11;
        case 1: value *= 3; break;
        case 2: value += round; continue;
        case 4: if (round > 5) goto done;
        default: value = value / 2 + 5;
        }
        if (value > 200) break;
    }
    value = -value;
done:
    out[threadIdx.x] = value;
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= out: 18 11*3 53*2 -10 18 -10*6 -285*2 -10*2 -285*3 18 11 -10*3 -285*2 -222 -48 18 -285 18*2 11 -285 11*2 -10*2
