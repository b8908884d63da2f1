// What the clients that run kernels share. Each takes the name of one check, and exits with 1 at a wrong result.

#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EQUAL(actual, expected) equal((long long)(actual), (long long)(expected), #actual, __LINE__)
#define OK(call) EQUAL(call, 0)
#define TRUE(condition) EQUAL(!!(condition), 1)
#define CHECK(name) if (!strcmp(argv[1], #name)) return start(), name(), 0

static CUcontext context;

static inline void equal(long long actual, long long expected, const char *text, int line) {
  if (actual != expected) {
    fprintf(stderr, "line %d: %s is %lld, expected %lld\n", line, text, actual, expected);
    exit(1);
  }
}

static inline void start(void) {
  OK(cuInit(0));
  OK(cuDevicePrimaryCtxRetain(&context, 0));
  OK(cuCtxSetCurrent(context));
}

typedef struct {
  char *bytes;
  size_t size;
} Image;

typedef enum { PTX, CUBIN } Form;

static inline Image compile(const char *source, Form form, const char *option) {
  nvrtcProgram program;
  const char *options[] = {"-std=c++17", option ? option : "-DNO_OPTION", "-arch=sm_80"};
  OK(nvrtcCreateProgram(&program, source, "test.cu", 0, NULL, NULL));
  if (nvrtcCompileProgram(program, option && strstr(option, "-arch") ? 2 : 3, options)) {
    static char log[1 << 16];
    nvrtcGetProgramLog(program, log);
    fputs(log, stderr);
    exit(1);
  }
  Image image;
  OK((form == PTX ? nvrtcGetPTXSize : nvrtcGetCUBINSize)(program, &image.size));
  image.bytes = malloc(image.size);
  OK((form == PTX ? nvrtcGetPTX : nvrtcGetCUBIN)(program, image.bytes));
  OK(nvrtcDestroyProgram(&program));
  return image;
}

// The image is spoilt at once: the driver must have its own copy.
static inline CUmodule load_image(Image image) {
  CUmodule module;
  OK(cuModuleLoadData(&module, image.bytes));
  memset(image.bytes, 0xff, image.size);
  free(image.bytes);
  return module;
}

static inline CUmodule load(const char *source) { return load_image(compile(source, CUBIN, NULL)); }

static inline CUfunction function(CUmodule module, const char *name) {
  CUfunction found;
  OK(cuModuleGetFunction(&found, module, name));
  return found;
}

static inline CUdeviceptr zeroed(size_t count) {
  CUdeviceptr memory;
  OK(cuMemAlloc(&memory, count * sizeof(int)));
  OK(cuMemsetD32(memory, 0, count));
  return memory;
}

static inline int at(CUdeviceptr memory, size_t index) {
  int value;
  OK(cuCtxSynchronize());
  OK(cuMemcpyDtoH(&value, memory + index * sizeof value, sizeof value));
  return value;
}

static inline CUresult launch(CUfunction kernel, unsigned blocks, unsigned threads, void **arguments) {
  return cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, NULL, arguments, NULL);
}
