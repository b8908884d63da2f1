// launch SOURCE OPTION...: compiles HIP text, runs its kernel `test` on two blocks of 128 threads, and prints the number
// that each thread has left in its slot.
#include <hip/hiprtc.h>
#include <stdio.h>

int hipModuleLoadData(void **module, const void *image);
int hipModuleGetFunction(void **function, void *module, const char *name);
int hipMalloc(void **address, size_t size);
int hipMemcpyHtoD(void *to, const void *from, size_t size);
int hipMemcpyDtoH(void *to, const void *from, size_t size);
int hipDeviceSynchronize(void);
int hipModuleLaunchKernel(void *function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned shared,
                          void *stream, void **arguments, void **extra);

#define CHECK(call)                                                                                                    \
  if (call)                                                                                                            \
  return fprintf(stderr, "%s failed\n", #call), 1

int main(int count, const char **words) {
  hiprtcProgram program;
  size_t size;
  CHECK(hiprtcCreateProgram(&program, words[1], "test.hip", 0, NULL, NULL));
  CHECK(hiprtcAddNameExpression(program, "test"));
  int failed = hiprtcCompileProgram(program, count - 2, words + 2);
  CHECK(hiprtcGetProgramLogSize(program, &size));
  char *log = calloc(size + 1, 1);
  CHECK(hiprtcGetProgramLog(program, log));
  fputs(log, stderr);
  CHECK(failed || hiprtcGetCodeSize(program, &size));
  char *code = malloc(size);
  const char *name;
  CHECK(hiprtcGetCode(program, code) || hiprtcGetLoweredName(program, "test", &name));

  void *module, *kernel, *slots, *arguments[] = {&slots};
  int values[256] = {0};
  CHECK(hipModuleLoadData(&module, code) || hipModuleGetFunction(&kernel, module, name));
  CHECK(hipMalloc(&slots, sizeof values) || hipMemcpyHtoD(slots, values, sizeof values));
  CHECK(hipModuleLaunchKernel(kernel, 2, 1, 1, 128, 1, 1, 512, NULL, arguments, NULL) || hipDeviceSynchronize());
  CHECK(hipMemcpyDtoH(values, slots, sizeof values));
  for (int i = 0; i < 256; ++i)
    printf("%d ", values[i]);
}
