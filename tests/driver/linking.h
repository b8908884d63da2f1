// The units that the clients of the linker's faces share.

#include "running.h"

#define RDC "-rdc=true"
#define PTX_HEAD ".version 8.0\n.target sm_80\n.address_size 64\n"

static const char CALLER[] = "extern \"C\" __device__ int twice(int);\n"
                             "extern \"C\" __global__ void k(int *out) { out[threadIdx.x] = twice(threadIdx.x); }";
static const char CALLEE[] = "extern \"C\" __device__ int twice(int x) { return 2 * x; }";
static const char CALLEE_PTX[] = PTX_HEAD ".visible .func (.param .b32 r) twice(.param .b32 x) {\n"
                                          ".reg .b32 a; ld.param.b32 a, [x]; add.s32 a, a, a; st.param.b32 [r], a; ret; }";
static const char BROKEN_PTX[] = PTX_HEAD "nonsense";
// Half of the least normal float is subnormal.
static const char HALVE[] = "extern \"C\" __global__ void k(float *out) { out[threadIdx.x] = out[64] * 0.5f; }";
enum { LEAST_NORMAL = 0x800000 };

// What thread 37 of the kernel `k` writes.
static inline int result_of(const void *image) {
  CUmodule module;
  CUdeviceptr out = zeroed(65);
  OK(cuMemsetD32(out + 64 * sizeof(int), LEAST_NORMAL, 1));
  OK(cuModuleLoadData(&module, image));
  OK(launch(function(module, "k"), 1, 64, (void *[]){&out}));
  return at(out, 37);
}

static inline void save(const char *path, Image image) {
  FILE *file = fopen(path, "wb");
  TRUE(file && fwrite(image.bytes, 1, image.size, file) == image.size && !fclose(file));
}
