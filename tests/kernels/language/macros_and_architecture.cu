//@ options@old -arch=sm_75 -DSCALE=3 -DUNWANTED -UUNWANTED
//@ options@new --gpu-architecture=sm_86 --define-macro=SCALE=(2+2)
//@ buffer out i32[2]
//@ launch macros<<<1, 1>>>(out)
//@ expect@old out = 750 30
//@ expect@new out = 860 40
#if !defined(__CUDACC__) || !defined(__CUDACC_RTC__) || defined(UNWANTED)
#error the wrong macros are defined
#endif

__global__ void macros(int* out) { out[0] = __CUDA_ARCH__, out[1] = SCALE * 10; }
