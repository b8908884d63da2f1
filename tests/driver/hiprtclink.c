// hiprtcLink*, with AMD's result codes. libcuda only runs the results.

#include <hip/hiprtc.h>

#include "linking.h"

static hiprtcResult add(hiprtcLinkState state, hiprtcJITInputType kind, Image image) {
  return hiprtcLinkAddData(state, kind, image.bytes, image.size, NULL, 0, NULL, NULL);
}

static int linked_result(hiprtcLinkState state) {
  void *image;
  size_t size;
  OK(hiprtcLinkComplete(state, &image, &size));
  return result_of(memcpy(malloc(size), image, size));
}

static void cuda_only_parts(void) {
  char errors[999] = "stale";
  float time = 0;
  hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER, HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                                HIPRTC_JIT_WALL_TIME, 777};
  void *values[] = {errors, (void *)sizeof errors, &time, NULL}, *image;
  hiprtcLinkState state;
  size_t size;
  OK(hiprtcLinkCreate(4, options, values, &state));
  OK(add(state, HIPRTC_JIT_INPUT_LLVM_BITCODE, compile(CALLER, CUBIN, RDC)));
  EQUAL(hiprtcLinkComplete(state, &image, &size), HIPRTC_ERROR_LINKING);
  TRUE(strstr(errors, "twice") && (size_t)values[1] == strlen(errors) && time > 0);
  EQUAL(add(state, HIPRTC_JIT_INPUT_SPIRV, (Image){"\3\2\43\7", 4}), HIPRTC_ERROR_INVALID_INPUT);
  TRUE(strstr(errors, "SPIR-V"));
  save("a unit", (Image){(char *)CALLEE_PTX, strlen(CALLEE_PTX)});
  OK(hiprtcLinkAddFile(state, HIPRTC_JIT_INPUT_PTX, "a unit", 0, NULL, NULL));
  EQUAL(linked_result(state), 74);
  OK(hiprtcLinkDestroy(state));
}

// From 25 on, AMD's numbers are not NVIDIA's.
static void amd_s_numbers(void) {
  hiprtcJIT_option options[] = {HIPRTC_JIT_MAX_THREADS_PER_BLOCK, HIPRTC_JIT_FTZ, HIPRTC_JIT_IR_TO_ISA_OPT_EXT,
                                HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT};
  void *values[] = {(void *)64, (void *)1, (const char *[]){"-O1"}, (void *)1}, *image;
  hiprtcLinkState state;
  CUmodule module;
  size_t size;
  int limit;
  OK(hiprtcLinkCreate(4, options, values, &state));
  OK(add(state, HIPRTC_JIT_INPUT_PTX, compile(HALVE, PTX, NULL)));
  EQUAL(linked_result(state), 0);
  OK(hiprtcLinkComplete(state, &image, &size));
  OK(cuModuleLoadData(&module, image));
  OK(cuFuncGetAttribute(&limit, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function(module, "k")));
  EQUAL(limit, 64);
}

static void amd_s_codes(void) {
  hiprtcLinkState state;
  Image unit = compile(CALLEE, CUBIN, RDC);
  void *image, *null = NULL;
  size_t size;
  EQUAL(hiprtcLinkCreate(0, NULL, NULL, NULL), HIPRTC_ERROR_INVALID_INPUT);
  EQUAL(hiprtcLinkCreate(1, NULL, &null, &state), HIPRTC_ERROR_INVALID_INPUT);
  hiprtcJIT_option addresses[] = {HIPRTC_JIT_INFO_LOG_BUFFER, HIPRTC_JIT_ERROR_LOG_BUFFER, HIPRTC_JIT_GLOBAL_SYMBOL_NAMES,
                                  HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS, HIPRTC_JIT_IR_TO_ISA_OPT_EXT};
  for (int index = 0; index < 5; index++)
    EQUAL(hiprtcLinkCreate(1, &addresses[index], &null, &state), HIPRTC_ERROR_INVALID_OPTION);
  OK(hiprtcLinkCreate(0, NULL, NULL, &state));
  EQUAL(add(state, HIPRTC_JIT_INPUT_LLVM_BITCODE, (Image){NULL, 1}), HIPRTC_ERROR_INVALID_INPUT);
  EQUAL(add(state, HIPRTC_JIT_INPUT_LLVM_BITCODE, (Image){unit.bytes, 0}), HIPRTC_ERROR_INVALID_INPUT);
  EQUAL(add(state, HIPRTC_JIT_NUM_INPUT_TYPES, unit), HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  EQUAL(hiprtcLinkAddFile(state, 100, "absent", 0, NULL, NULL), HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  EQUAL(hiprtcLinkComplete(state, NULL, &size), HIPRTC_ERROR_INVALID_INPUT);
  EQUAL(hiprtcLinkComplete(state, &image, NULL), HIPRTC_ERROR_INVALID_INPUT);
  OK(hiprtcLinkDestroy(state));
  hiprtcLinkState unknown[] = {state, NULL, (hiprtcLinkState)&size};
  for (int index = 0; index < 3; index++) {
    EQUAL(add(unknown[index], HIPRTC_JIT_INPUT_LLVM_BITCODE, unit), HIPRTC_ERROR_INVALID_INPUT);
    EQUAL(hiprtcLinkAddFile(unknown[index], 100, "absent", 0, NULL, NULL), HIPRTC_ERROR_INVALID_INPUT);
    EQUAL(hiprtcLinkComplete(unknown[index], &image, &size), HIPRTC_ERROR_INVALID_INPUT);
    EQUAL(hiprtcLinkDestroy(unknown[index]), HIPRTC_ERROR_INVALID_INPUT);
  }
}

int main(int argc, char **argv) {
  CHECK(cuda_only_parts);
  CHECK(amd_s_numbers);
  CHECK(amd_s_codes);
  return 2;
}
