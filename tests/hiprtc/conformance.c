// Prints what a client can observe of libhiprtc, one `name: value` a line. With an argument, it makes the calls that
// AMD's library does not survive instead.
#include <hip/hiprtc.h>
#include <stdio.h>
#include <string.h>

#define ARCH "--offload-arch=gfx1100"
#define SHOW(call) printf("%s: %d\n", #call, (int)(call))
#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})
#define KERNEL "extern \"C\" __global__ void k(int *p) { p[threadIdx.x] = 1; }\n"

static hiprtcProgram create(const char *source) {
  const char *texts[] = {"#include \"inner.h\"\n", "#define FROM_HEADER 7\n"}, *names[] = {"a/outer.h", "inner.h"};
  hiprtcProgram program = NULL;
  if (hiprtcCreateProgram(&program, source, "test.hip", 2, texts, names))
    exit(1);
  return program;
}

static int compile(hiprtcProgram program, const char **options) {
  int count = 0;
  while (options[count])
    ++count;
  return hiprtcCompileProgram(program, count, options);
}

// Prints a getter's results, whether it fills exactly the size that it gave, and whether `part` is in the output.
static void show_output(hiprtcProgram program, hiprtcResult (*measure)(hiprtcProgram, size_t *),
                        hiprtcResult (*copy)(hiprtcProgram, char *), const char *part) {
  size_t size = 1;
  int measured = measure(program, &size);
  char *bytes = malloc(size + 1);
  memset(bytes, '~', size + 1);
  int copied = copy(program, bytes), exact = bytes[size] == '~';
  bytes[size] = 0;
  printf(" [%d %d %s exact=%d found=%d]", measured, copied, size > 1 ? "some" : size ? "untouched" : "empty", exact,
         strstr(bytes, part) != NULL);
  free(bytes);
}

static void show_outputs(const char *name, int result, hiprtcProgram program, const char *in_log) {
  printf("%s: %d", name, result);
  show_output(program, hiprtcGetCodeSize, hiprtcGetCode, "\177ELF");
  show_output(program, hiprtcGetBitcodeSize, hiprtcGetBitcode, "BC\300\336");
  show_output(program, hiprtcGetProgramLogSize, hiprtcGetProgramLog, in_log);
  puts("");
}

static void try(const char *name, const char *source, const char **options, const char *in_log) {
  hiprtcProgram program = create(source);
  show_outputs(name, compile(program, options), program, in_log);
  hiprtcDestroyProgram(&program);
}

static void arguments(void) {
  int major = 0, minor = 0;
  SHOW(hiprtcVersion(&major, &minor));
  printf("version: %d.%d\n", major, minor);
  SHOW(hiprtcVersion(NULL, &minor));
  SHOW(hiprtcVersion(&major, NULL));
  for (int code = 0; code <= 101; code += code == 12 ? 88 : 1) {
    const char *text = hiprtcGetErrorString((hiprtcResult)code);
    printf("string %d: %s\n", code, text ? text : "null");
  }
  hiprtcProgram p = NULL;
  const char *name = NULL, *empty[] = {""}, *twice[] = {"h", "h"};
  SHOW(hiprtcDestroyProgram(NULL));
  SHOW(hiprtcDestroyProgram(&p));
  SHOW(hiprtcCreateProgram(NULL, "x", "n", 0, NULL, NULL));
  SHOW(hiprtcCreateProgram(&p, "", "n", 0, NULL, NULL));
  SHOW(hiprtcCreateProgram(&p, "x", "n", -1, NULL, NULL));
  SHOW(hiprtcCreateProgram(&p, "x", "n", 1, NULL, twice));
  SHOW(hiprtcCreateProgram(&p, "x", "n", 1, twice, NULL));
  SHOW(hiprtcCreateProgram(&p, "x", "n", 1, empty, twice));
  SHOW(hiprtcCreateProgram(&p, "x", "n", 1, twice, empty));
  SHOW(hiprtcCreateProgram(&p, "x", "n", 2, twice, twice));
  SHOW(hiprtcCreateProgram(&p, "x", NULL, 0, NULL, NULL));
  SHOW(hiprtcAddNameExpression(p, NULL));
  SHOW(hiprtcAddNameExpression(p, ""));
  SHOW(hiprtcGetLoweredName(p, NULL, &name));
  SHOW(hiprtcGetLoweredName(p, "k", NULL));
  SHOW(hiprtcGetLoweredName(p, "k", &name));
  SHOW(hiprtcGetProgramLog(p, NULL));
  SHOW(hiprtcGetProgramLogSize(p, NULL));
  SHOW(hiprtcGetCode(p, NULL));
  SHOW(hiprtcGetCodeSize(p, NULL));
  SHOW(hiprtcGetBitcode(p, NULL));
  SHOW(hiprtcGetBitcodeSize(p, NULL));
  show_outputs("before compiling", 0, p, "error");
  int destroyed = hiprtcDestroyProgram(&p);
  printf("destroyed: %d cleared=%d\n", destroyed, p == NULL);
}

static void names(void) {
  const char *wanted[] = {"n::t<int, 3>", "&n::t<float, 1 + 1>", "k", "&v", "&n::c", "plain"}, *name;
  hiprtcProgram p = create(KERNEL "__device__ int v; __global__ void plain(float) {}\n"
                                  "namespace n { __constant__ int c[2];\n"
                                  "template <class T, int N> __global__ void t(T *p) { *p = N; } }");
  for (int i = 0; i < 6; ++i)
    hiprtcAddNameExpression(p, wanted[i]);
  SHOW(hiprtcGetLoweredName(p, "plain", &name));
  show_outputs("names", compile(p, LIST(ARCH)), p, "error");
  for (int i = 0; i < 6; ++i) {
    name = "none";
    int result = hiprtcGetLoweredName(p, wanted[i], &name);
    printf("name %d: %d %s\n", i, result, name);
  }
  SHOW(hiprtcGetLoweredName(p, "other", &name));
  SHOW(hiprtcAddNameExpression(p, "missing"));
  show_outputs("undeclared name", compile(p, LIST(ARCH)), p, "undeclared identifier 'missing'");
  hiprtcDestroyProgram(&p);
}

static void compiles(void) {
  try("plain", KERNEL, LIST(ARCH), "error");
  try("relocatable", KERNEL, LIST(ARCH, "-fgpu-rdc"), "error");
  try("error", "\n__global__ void k() { oops; }", LIST(ARCH), "test.hip:2:23: error: use of undeclared identifier");
  try("warning", "__global__ void k() { int u; }", LIST(ARCH, "-Wall"), "warning: unused variable 'u'");
  try("no warning after it", "__global__ void k() { int u; }", LIST(ARCH), "unused");
  try("warning as error", "__global__ void k() { int u; }", LIST(ARCH, "-Wall", "-Werror"), "error: unused");
  try("undefined", "__device__ int gone(); __global__ void k(int *p) { *p = gone(); }", LIST(ARCH), "gone");
  try("headers", "#include <a/outer.h>\nstatic_assert(FROM_HEADER == 7, \"\");" KERNEL, LIST(ARCH), "error");
  try("built-in header", "#include \"hiprtc_runtime.h\"\n" KERNEL, LIST(ARCH), "error");
  try("no leniency", "__global__ void k(int *p) { *p = p > 0; }", LIST(ARCH), "ordered comparison");
  try("macros",
      "static_assert(TWO == 2 && ONE == 1 && warpSize == 64 && __HIP_DEVICE_COMPILE__ && __gfx942__, \"\");\n"
      "static_assert(HIP_VERSION_MAJOR == 6 && HIP_VERSION_MINOR == 3 && HIP_VERSION_PATCH == 42134, \"\");\n"
      "#if defined GONE || defined __CUDA_ARCH__ || !defined __HIPCC_RTC__ || !defined __HIP_PLATFORM_AMD__\n"
      "#error\n#endif\n" KERNEL,
      LIST("--offload-arch=gfx942:xnack-", "-DTWO=2", "-D", "ONE", "-DGONE", "-UGONE"), "error");
  try("short macro", KERNEL, LIST(ARCH, "-DB=1"), "error");
  try("standard", "static_assert(__cplusplus == 201402, \"\");" KERNEL, LIST(ARCH), "error");
  try("header macro", "__global__ void k(int *p) { *p = __any_sync(1ull, *p); }",
      LIST(ARCH, "-DHIP_ENABLE_WARP_SYNC_BUILTINS"), "error");
  try("usual options", "static_assert(__cplusplus > 201703 && __FAST_MATH__ && warpSize == 64, \"\");" KERNEL,
      LIST(ARCH, "-std=c++20", "-O1", "-g", "-ffast-math", "-munsafe-fp-atomics", "-mwavefrontsize64", "-I", "/none"),
      "error");
  try("no header", "__attribute__((global)) void k() {} int threadIdx;", LIST(ARCH, "--hiprtc-no-builtin-header"),
      "error");
  try("unknown option", KERNEL, LIST(ARCH, "--bogus"), "--bogus");
  try("unknown feature", KERNEL, LIST(ARCH, "-fbogus"), "-fbogus");
  try("no target", KERNEL, LIST("-O2"), "error");
  try("option for LLVM", KERNEL, LIST(ARCH, "-mllvm", "-amdgpu-early-inline-all=true"), "ignored");

  hiprtcProgram p = create("#warning again\n" KERNEL);
  size_t first = 0, second = 0;
  compile(p, LIST(ARCH));
  hiprtcGetProgramLogSize(p, &first);
  int result = compile(p, LIST(ARCH));
  hiprtcGetProgramLogSize(p, &second);
  printf("second compile: %d grows=%d\n", result, second > first);
  hiprtcDestroyProgram(&p);
}

static void bad_handles(void) {
  hiprtcProgram stale = create(KERNEL), handles[] = {NULL, stale, (hiprtcProgram)&stale};
  hiprtcDestroyProgram(&stale);
  hiprtcProgram live = create(KERNEL);
  const char *name;
  for (int i = 0; i < 3; ++i) {
    hiprtcProgram p = handles[i];
    show_outputs("outputs", compile(p, LIST(ARCH)), p, "error");
    printf("%d %d %d\n", hiprtcAddNameExpression(p, "k"), hiprtcGetLoweredName(p, "k", &name), hiprtcDestroyProgram(&p));
  }
  printf("%d %d\n", hiprtcCompileProgram(live, 1, NULL), hiprtcCreateProgram(&live, NULL, NULL, 0, NULL, NULL));
  try("unknown target", KERNEL, LIST("--offload-arch=gfx1"), "gfx1");
}

int main(int count, char **words) {
  (void)words;
  if (count > 1) {
    bad_handles();
  } else {
    arguments();
    names();
    compiles();
  }
}
