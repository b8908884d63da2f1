// cuLink*, and the JIT options of the loaders.

#include "linking.h"

static CUresult add(CUlinkState state, Image image) {
  return cuLinkAddData(state, CU_JIT_INPUT_PTX, image.bytes, image.size, "unit", 0, NULL, NULL);
}

static Image text(const char *ptx) { return (Image){(char *)ptx, strlen(ptx) + 1}; }

static void *completed(CUlinkState state) {
  void *image;
  OK(cuLinkComplete(state, &image, NULL));
  return image;
}

static void *linked_with(const char *source, CUjit_option option, size_t value) {
  CUlinkState state;
  OK(cuLinkCreate(1, &option, (void **)&value, &state));
  OK(add(state, compile(source, PTX, RDC)));
  return completed(state);
}

static void units_join(void) {
  CUlinkState state;
  void *first, *second;
  size_t size;
  save("a unit", compile(CALLEE, CUBIN, RDC));
  OK(cuLinkCreate(0, NULL, NULL, &state));
  OK(add(state, compile(CALLER, PTX, RDC)));
  OK(cuLinkAddFile(state, CU_JIT_INPUT_CUBIN, "a unit", 0, NULL, NULL));
  OK(cuLinkComplete(state, &first, &size));
  OK(cuLinkComplete(state, &second, NULL));
  TRUE(size > 4 && !memcmp(first, "\177ELF", 4) && !memcmp(first, second, size));
  EQUAL(result_of(first), 74);
  OK(cuLinkDestroy(state));
}

// For a virtual architecture, NVRTC leaves a function undefined even without -rdc.
static void ptx_needs_no_rdc(void) {
  CUlinkState state;
  OK(cuLinkCreate(0, NULL, NULL, &state));
  OK(add(state, compile(CALLER, PTX, "-arch=compute_80")));
  OK(add(state, text(CALLEE_PTX)));
  EQUAL(result_of(completed(state)), 74);
  OK(cuLinkCreate(0, NULL, NULL, &state));
  OK(add(state, compile(HALVE, PTX, "-arch=compute_80")));
  EQUAL(result_of(completed(state)), LEAST_NORMAL / 2);
}

static void logs_and_time(void) {
  char errors[999] = "stale", notes[999] = "stale";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, CU_JIT_INFO_LOG_BUFFER,
                            CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, CU_JIT_WALL_TIME, CU_JIT_LOG_VERBOSE};
  void *values[] = {errors, (void *)sizeof errors, notes, (void *)sizeof notes, NULL, (void *)1}, *image;
  CUlinkState state;
  float time;
  OK(cuLinkCreate(6, options, values, &state));
  OK(add(state, compile(CALLER, PTX, RDC)));
  TRUE(!errors[0] && !values[1]);
  EQUAL(cuLinkComplete(state, &image, NULL), CUDA_ERROR_INVALID_SOURCE);
  TRUE(strstr(errors, "twice"));
  EQUAL(values[1], strlen(errors));
  EQUAL(add(state, text(BROKEN_PTX)), CUDA_ERROR_INVALID_PTX);
  OK(add(state, compile(CALLEE, PTX, RDC)));
  EQUAL(result_of(completed(state)), 74);
  TRUE(notes[0] && (size_t)values[3] == strlen(notes));
  memcpy(&time, &values[4], sizeof time);
  TRUE(time > 0);
}

static void options_take_effect(void) {
  EQUAL(result_of(linked_with(HALVE, CU_JIT_FTZ, 0)), LEAST_NORMAL / 2);
  EQUAL(result_of(linked_with(HALVE, CU_JIT_FTZ, 1)), 0);

  CUjit_option flush = CU_JIT_FTZ;
  CUlinkState state;
  Image image = compile(HALVE, PTX, NULL);
  OK(cuLinkCreate(0, NULL, NULL, &state));
  OK(cuLinkAddData(state, CU_JIT_INPUT_PTX, image.bytes, image.size, NULL, 1, &flush, (void *[]){(void *)1}));
  EQUAL(result_of(completed(state)), 0);
}

static int thread_limit(CUfunction kernel) {
  int limit;
  OK(cuFuncGetAttribute(&limit, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel));
  return limit;
}

static void thread_limits(void) {
  CUmodule module;
  CUlibrary library;
  OK(cuModuleLoadData(&module, linked_with(HALVE, CU_JIT_THREADS_PER_BLOCK, 64)));
  EQUAL(thread_limit(function(module, "k")), 1024);

  CUjit_option option = CU_JIT_MAX_THREADS_PER_BLOCK;
  Image image = compile(HALVE, PTX, NULL);
  OK(cuModuleLoadDataEx(&module, image.bytes, 1, &option, (void *[]){(void *)64}));
  EQUAL(thread_limit(function(module, "k")), 64);
  OK(cuLibraryLoadData(&library, image.bytes, &option, (void *[]){(void *)128}, 1, NULL, NULL, 0));
  OK(cuLibraryGetModule(&module, library));
  EQUAL(thread_limit(function(module, "k")), 128);
}

static void relocated_symbols(void) {
  CUdeviceptr variable = zeroed(1);
  OK(cuMemsetD32(variable, 41, 1));
  CUjit_option options[] = {CU_JIT_GLOBAL_SYMBOL_COUNT, CU_JIT_GLOBAL_SYMBOL_NAMES, CU_JIT_GLOBAL_SYMBOL_ADDRESSES};
  void *values[] = {(void *)1, (const char *[]){"outside"}, &variable};
  CUlinkState state;
  EQUAL(cuLinkCreate(2, options, values, &state), CUDA_ERROR_INVALID_VALUE);
  OK(cuLinkCreate(3, options, values, &state));
  const char *source = "extern __device__ int outside; extern \"C\" __global__ void k(int *out) { out[37] = outside; }";
  OK(add(state, compile(source, PTX, RDC)));
  EQUAL(result_of(completed(state)), 41);
}

static void wrong_calls(void) {
  CUlinkState state;
  void *image, *one = (void *)1;
  EQUAL(cuLinkCreate(0, NULL, NULL, NULL), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuLinkCreate(1, NULL, &one, &state), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuLinkCreate(1, (CUjit_option[]){99}, &one, &state), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuLinkCreate(1, (CUjit_option[]){CU_JIT_OVERRIDE_DIRECTIVE_VALUES}, &one, &state), CUDA_ERROR_NOT_SUPPORTED);
  OK(cuLinkCreate(0, NULL, NULL, &state));
  EQUAL(add(state, text("nonsense")), CUDA_ERROR_INVALID_IMAGE);
  EQUAL(add(state, (Image){"", 0}), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuLinkAddFile(state, CU_JIT_INPUT_PTX, "absent", 0, NULL, NULL), CUDA_ERROR_FILE_NOT_FOUND);
  EQUAL(cuLinkAddFile(state, 100, "absent", 0, NULL, NULL), CUDA_ERROR_INVALID_VALUE);
  OK(cuLinkDestroy(state));
  for (int round = 0; round < 2; round++, state = NULL) {
    EQUAL(add(state, text(CALLEE_PTX)), CUDA_ERROR_INVALID_HANDLE);
    EQUAL(cuLinkAddFile(state, CU_JIT_INPUT_PTX, "absent", 0, NULL, NULL), CUDA_ERROR_INVALID_HANDLE);
    EQUAL(cuLinkComplete(state, &image, NULL), CUDA_ERROR_INVALID_HANDLE);
    EQUAL(cuLinkDestroy(state), CUDA_ERROR_INVALID_HANDLE);
  }
  OK(cuCtxSetCurrent(NULL));
  EQUAL(cuLinkCreate(0, NULL, NULL, &state), CUDA_ERROR_INVALID_CONTEXT);
}

int main(int argc, char **argv) {
  CHECK(units_join);
  CHECK(ptx_needs_no_rdc);
  CHECK(logs_and_time);
  CHECK(options_take_effect);
  CHECK(thread_limits);
  CHECK(relocated_symbols);
  CHECK(wrong_calls);
  return 2;
}
