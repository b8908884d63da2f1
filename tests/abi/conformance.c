/* Prints what a program can observe of NVRTC, one `name: value` a line. MAJOR is the version that it is built for.
 * Each line of standard input is a list of options, between tabs, whose acceptance is also reported. */
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%s: %d\n", #call, (int)(call))
#define LIST(...) ((const char *[]){__VA_ARGS__, NULL})

static const char KERNEL[] = "__global__ void k(float *p) { *p = 1; }\n";

typedef struct {
  const char *name;
  nvrtcResult (*size)(nvrtcProgram, size_t *);
  nvrtcResult (*copy)(nvrtcProgram, char *);
  int is_text;
} Getter;

static const Getter GETTERS[] = {
    {"log", nvrtcGetProgramLogSize, nvrtcGetProgramLog, 1},
    {"ptx", nvrtcGetPTXSize, nvrtcGetPTX, 1},
    {"cubin", nvrtcGetCUBINSize, nvrtcGetCUBIN, 0},
#if MAJOR < 13
    {"nvvm", nvrtcGetNVVMSize, nvrtcGetNVVM, 0},
#endif
#if MAJOR >= 12
    {"ltoir", nvrtcGetLTOIRSize, nvrtcGetLTOIR, 0},
    {"optix", nvrtcGetOptiXIRSize, nvrtcGetOptiXIR, 0},
#endif
#if MAJOR >= 13
    {"tile", nvrtcGetTileIRSize, nvrtcGetTileIR, 0},
#endif
    {NULL, NULL, NULL, 0}};

static nvrtcProgram create(const char *source) {
  nvrtcProgram program = NULL;
  if (nvrtcCreateProgram(&program, source, "a.cu", 0, NULL, NULL) != NVRTC_SUCCESS) abort();
  return program;
}

static nvrtcResult compile(nvrtcProgram program, const char **options) {
  int count = 0;
  while (options[count]) count++;
  return nvrtcCompileProgram(program, count, options);
}

/* Aborts unless the getter writes within the size that it reports, and text ends in a NUL. */
static char *fetch(nvrtcProgram program, const Getter *getter, size_t *size) {
  if (getter->size(program, size) != NVRTC_SUCCESS) abort();
  char *bytes = memset(malloc(*size + 1), '#', *size + 1);
  if (getter->copy(program, bytes) != NVRTC_SUCCESS || bytes[*size] != '#') abort();
  if (getter->is_text && bytes[*size - 1] != 0) abort();
  return bytes;
}

static void show_outputs(const char *name, nvrtcProgram program, int result) {
  printf("%s: %d", name, result);
  for (const Getter *getter = GETTERS; getter->name; getter++) {
    size_t size;
    char *bytes = fetch(program, getter, &size);
    printf(" %s=%s", getter->name, size == 0 ? "0" : size == 1 ? "1" : "some");
    if (getter->is_text && strlen(bytes) != size - 1) printf(" with an inner NUL");
    free(bytes);
  }
  printf("\n");
}

/* Shows the log's first line, up to and including `last` if it has that. */
static void show_log(const char *name, nvrtcProgram program, int result, const char *last) {
  size_t size;
  char *log = fetch(program, &GETTERS[0], &size);
  char *found = last ? strstr(log, last) : NULL;
  if (found) found[strlen(last)] = 0;
  printf("%s: %d %.*s\n", name, result, (int)strcspn(log, "\n"), log);
  free(log);
}

static void outputs_of(const char *name, const char *source, const char **options) {
  nvrtcProgram program = create(source);
  show_outputs(name, program, compile(program, options));
  nvrtcDestroyProgram(&program);
}

static void log_of(const char *name, const char *source, const char **options, const char *last) {
  nvrtcProgram program = create(source);
  show_log(name, program, compile(program, options), last);
  nvrtcDestroyProgram(&program);
}

static void library(void) {
  int major, minor, count, capabilities[64];
  SHOW(nvrtcVersion(&major, &minor));
  SHOW(nvrtcGetNumSupportedArchs(&count));
  SHOW(nvrtcGetSupportedArchs(capabilities));
  printf("version: %d.%d\ncapabilities:", major, minor);
  for (int at = 0; at < count; at++) printf(" %d", capabilities[at]);
  printf("\n");
  SHOW(nvrtcVersion(NULL, &minor));
  SHOW(nvrtcVersion(&major, NULL));
  SHOW(nvrtcGetNumSupportedArchs(NULL));
  SHOW(nvrtcGetSupportedArchs(NULL));
  for (int code = -1; code < 21; code++) printf("error string %d: %s\n", code, nvrtcGetErrorString((nvrtcResult)code));
}

static void bad_arguments(void) {
  nvrtcProgram untouched = NULL, program = create(KERNEL);
  SHOW(nvrtcCreateProgram(NULL, KERNEL, NULL, 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(NULL, NULL, NULL, -1, NULL, NULL));
  SHOW(nvrtcCreateProgram(&untouched, NULL, NULL, 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, -1, NULL, NULL));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 1, NULL, LIST("h")));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 1, LIST(""), NULL));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 1, LIST(NULL), LIST("h")));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 1, LIST(""), LIST(NULL)));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 2, LIST("a", "b"), LIST("h", "h")));
  SHOW(nvrtcCreateProgram(&untouched, KERNEL, NULL, 2, LIST("a", "a"), LIST("h", "h")));
  SHOW(untouched == NULL);
  SHOW(nvrtcCompileProgram(NULL, -1, NULL));
  SHOW(nvrtcCompileProgram(program, -1, NULL));
  SHOW(nvrtcCompileProgram(program, 1, NULL));
  SHOW(nvrtcCompileProgram(program, 1, LIST(NULL)));
  for (const Getter *getter = GETTERS; getter->name; getter++) {
    size_t size;
    char byte;
    printf("null for %s: %d %d %d %d %d %d\n", getter->name, getter->size(NULL, &size), getter->size(NULL, NULL),
           getter->size(program, NULL), getter->copy(NULL, &byte), getter->copy(NULL, NULL), getter->copy(program, NULL));
  }
#if MAJOR >= 12 /* NVIDIA's version 11 crashes on these. */
  const char *name;
  SHOW(nvrtcAddNameExpression(NULL, "k"));
  SHOW(nvrtcAddNameExpression(program, NULL));
  SHOW(nvrtcGetLoweredName(NULL, "k", &name));
  SHOW(nvrtcGetLoweredName(program, NULL, &name));
  SHOW(nvrtcGetLoweredName(program, "k", NULL));
#endif
  SHOW(nvrtcDestroyProgram(NULL));
  SHOW(nvrtcDestroyProgram(&program));
  SHOW(program == NULL);
  printf("destroy twice: %d\n", nvrtcDestroyProgram(&program));
}

static void outputs(void) {
  outputs_of("no options", KERNEL, LIST(NULL));
  outputs_of("empty source", "", LIST("-arch=compute_80"));
  outputs_of("virtual architecture", KERNEL, LIST("-arch=compute_80"));
  outputs_of("real architecture", KERNEL, LIST("--gpu-architecture", "sm_80"));
  outputs_of("relocatable", KERNEL, LIST("-arch=sm_80", "-rdc=true"));
  outputs_of("relocatable and virtual", KERNEL, LIST("-arch=compute_80", "-dc"));
  outputs_of("link time", KERNEL, LIST("-arch=sm_80", "-dlto"));
  outputs_of("debug", KERNEL, LIST("-arch=sm_80", "-G"));
  outputs_of("wrong source", "__global__ void k() { x; }", LIST("-arch=sm_80"));
  outputs_of("AMD target", KERNEL, LIST("-arch=gfx90a"));
  outputs_of("older architecture", KERNEL, LIST("-arch=sm_70"));
  outputs_of("suffix that does not exist", KERNEL, LIST("-arch=sm_80a"));
  outputs_of("assembler option", KERNEL, LIST("-arch=sm_80", "-Xptxas=-O1", "-Xptxas", "-dlcm=cg"));
  outputs_of("unknown assembler option", KERNEL, LIST("-arch=sm_80", "-Xptxas=--nonsense"));
  outputs_of("assembler that does not run", KERNEL, LIST("-arch=compute_80", "-Xptxas=--nonsense"));
  outputs_of("dc and dw", KERNEL, LIST("-dc", "-dw"));
  outputs_of("dc and rdc", KERNEL, LIST("-rdc=false", "-dc"));
  outputs_of("dlto and rdc", KERNEL, LIST("-dlto", "-rdc=false"));
  outputs_of("ewp and rdc", KERNEL, LIST("-ewp", "-rdc=true"));
  outputs_of("two architectures", KERNEL, LIST("-arch=sm_80", "-arch=compute_86"));
#if MAJOR >= 12
  outputs_of("syntax only", KERNEL, LIST("-arch=sm_80", "-fdevice-syntax-only"));
  outputs_of("time in the log", KERNEL, LIST("-time=-"));
  outputs_of("time in no folder", KERNEL, LIST("-time=missing/time.csv"));
  outputs_of("time in files", KERNEL, LIST("-time=time.csv", "-fdevice-time-trace=trace"));
  SHOW(remove("time.csv") + remove("trace.json"));
  outputs_of("integer out of range", KERNEL, LIST("-jtd=102"));
#endif

  nvrtcProgram program = create(KERNEL);
  show_outputs("before compiling", program, 0);
  show_outputs("first compile fails", program, compile(program, LIST("-arch=sm_80", "-Dk=+")));
  show_outputs("second compile", program, compile(program, LIST("-arch=sm_80")));
  show_outputs("failure after success", program, compile(program, LIST("--nonsense")));
  nvrtcDestroyProgram(&program);
}

static void logs(void) {
  log_of("unknown option", KERNEL, LIST("--nonsense"), NULL);
  log_of("unknown architecture", KERNEL, LIST("-arch=sm_81"), NULL);
  log_of("bad boolean", KERNEL, LIST("-ftz=1"), NULL);
  log_of("bad integer", KERNEL, LIST("-maxrregcount=x"), NULL);
  log_of("needless value", KERNEL, LIST("-G=true"), NULL);
  log_of("error", "\n__global__ void k() { x; }", LIST(NULL), "error:");
  log_of("missing header", "\n\n#include <missing.h>\n", LIST(NULL), NULL);
  log_of("warning", "#warning hello\n", LIST(NULL), "warning");
  log_of("no warnings", "#warning hello\n", LIST("-w"), NULL);

  nvrtcProgram program;
  nvrtcCreateProgram(&program, "__global__ void k() { x; }", NULL, 0, NULL, NULL);
  show_log("nameless program", program, compile(program, LIST(NULL)), "error:");
  nvrtcDestroyProgram(&program);
  nvrtcCreateProgram(&program, "#include \"sub/h.h\"\n", "", 1, LIST("\n#include \"gone.h\"\n"), LIST("sub/h.h"));
  show_log("header in memory", program, compile(program, LIST(NULL)), NULL);
  nvrtcDestroyProgram(&program);
}

/* The source compiles only if the condition holds. */
static void expect(const char *condition, const char **options) {
  char source[256];
  snprintf(source, sizeof source, "#if !(%s)\n#error\n#endif\n", condition);
  nvrtcProgram program = create(source);
  printf("%s: %s\n", condition, compile(program, options) == NVRTC_SUCCESS ? "holds" : "does not hold");
  nvrtcDestroyProgram(&program);
}

static void macros(void) {
  expect(MAJOR == 13 ? "__CUDA_ARCH__ == 750" : "__CUDA_ARCH__ == 520", LIST(NULL));
  expect(MAJOR == 11   ? "__CUDACC_VER_MAJOR__ == 11 && __CUDACC_VER_MINOR__ == 8"
         : MAJOR == 12 ? "__CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ == 9"
                       : "__CUDACC_VER_MAJOR__ == 13 && __CUDACC_VER_MINOR__ == 5",
         LIST(NULL));
  expect("__CUDA_ARCH__ == 860", LIST(" -arch=compute_86 "));
  expect("__cplusplus == 201103", LIST("--std=c++11"));
  expect("__cplusplus == 201703", LIST(NULL));
  expect("A + B + C + D + E + F(1) == 21", LIST("-DA", "-D B=2", "-D=C=3", "-D", "D=4", "--define-macro=E=5", "-DF(x)=x+5"));
  expect("!defined A && B == 2", LIST("-DA", "-UA", "-DB=1", "-DB=2"));
}

static void names(void) {
  const char *expressions[] = {"plain", "space::k<float, 3>", "&space::k<int, 1 + 1>", "&table", "plain", NULL};
  nvrtcProgram program = create("extern \"C\" __global__ void plain() {}\n__constant__ int table[4];\n"
                                "namespace space { template <class T, int N> __global__ void k(T *p) { *p = N; } }\n");
  const char *name = "unset";
  printf("name before compiling: %d", nvrtcGetLoweredName(program, "plain", &name));
  printf(" %d\n", name == NULL);
  compile(program, LIST("--nonsense"));
  for (int at = 0; expressions[at]; at++) printf("add name %d: %d\n", at, nvrtcAddNameExpression(program, expressions[at]));
  compile(program, LIST("-Dplain=+"));
  printf("name after a failure: %d\n", nvrtcGetLoweredName(program, "plain", &name));
  SHOW(nvrtcAddNameExpression(program, "&plain"));
  printf("compile with names: %d\n", compile(program, LIST(NULL)));
  for (int at = 0; expressions[at]; at++) {
    nvrtcResult result = nvrtcGetLoweredName(program, expressions[at], &name);
    printf("lowered name %d: %d %s\n", at, result, name ? name : "null");
  }
  SHOW(nvrtcGetLoweredName(program, "space::k<float,3>", &name));
  nvrtcDestroyProgram(&program);

  program = create(KERNEL);
  nvrtcAddNameExpression(program, "absent");
  printf("unknown name: %d\n", compile(program, LIST(NULL)));
  nvrtcDestroyProgram(&program);
}

#if MAJOR >= 12
/* The payload holds the answer, and then whether the call came as promised. */
static int flow(void *payload, void *reserved) {
  ((int *)payload)[1] = reserved == NULL;
  return ((int *)payload)[0];
}

static void callback(void) {
  int state[2] = {0, 0};
  nvrtcProgram program = create(KERNEL);
  SHOW(nvrtcSetFlowCallback(NULL, flow, state));
  SHOW(nvrtcSetFlowCallback(program, NULL, state));
  SHOW(nvrtcSetFlowCallback(program, flow, state));
  show_outputs("callback goes on", program, compile(program, LIST(NULL)));
  SHOW(state[1]);
  state[0] = 1;
  show_outputs("callback cancels", program, compile(program, LIST(NULL)));
  nvrtcDestroyProgram(&program);
}

static void precompiled_headers(void) {
  size_t size;
  nvrtcProgram program = create(KERNEL);
  SHOW(nvrtcGetPCHHeapSize(NULL));
  nvrtcGetPCHHeapSize(&size);
  printf("heap size: %zu\n", size);
  SHOW(nvrtcSetPCHHeapSize(200000001));
  nvrtcGetPCHHeapSize(&size);
  printf("new heap size: %zu\n", size);
  SHOW(nvrtcGetPCHCreateStatus(NULL));
  SHOW(nvrtcGetPCHCreateStatus(program));
  SHOW(nvrtcGetPCHHeapSizeRequired(NULL, &size));
  SHOW(nvrtcGetPCHHeapSizeRequired(program, NULL));
  SHOW(nvrtcGetPCHHeapSizeRequired(program, &size) + size);
  SHOW(compile(program, LIST("--create-pch=a.pch")));
  printf("status of a requested PCH: %d\n", nvrtcGetPCHCreateStatus(program));
  nvrtcDestroyProgram(&program);
}
#endif

#if MAJOR >= 13
static void bundled_headers(void) {
  nvrtcBundledHeadersInfo info;
  const char *message;
  SHOW(nvrtcGetBundledHeadersInfo(NULL, NULL));
  SHOW(nvrtcGetBundledHeadersInfo(&info, &message));
  printf("bundled headers available: %d\n", info.available);
  SHOW(nvrtcInstallBundledHeaders(NULL, NVRTC_INSTALL_HEADERS_NO_WAIT, &message));
  printf("message for no folder: %s\n", message);
  SHOW(nvrtcRemoveBundledHeaders("", NULL));
  printf("remove bundled headers: %d\n", nvrtcRemoveBundledHeaders("missing", &message));
}
#endif

/* Options are read in order, so a complaint about an unknown last one shows that the others passed. That is much
 * quicker than compiling. */
static void option_lists(void) {
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    const char *options[16] = {NULL};
    int count = 0;
    line[strcspn(line, "\n")] = 0;
    printf("options %s: ", line);
    for (char *option = strtok(line, "\t"); option; option = strtok(NULL, "\t")) options[count++] = option;
    options[count] = "--last";
    nvrtcProgram program = create("");
    nvrtcResult result = compile(program, options);
    size_t size;
    char *log = fetch(program, &GETTERS[0], &size);
    printf("%d %s\n", result, strstr(log, "option --last found") ? "taken" : strstr(log, "unrecognized") ? "unknown" : "refused");
    free(log);
    nvrtcDestroyProgram(&program);
  }
}

int main(void) {
  library();
  bad_arguments();
  outputs();
  logs();
  macros();
  names();
#if MAJOR >= 12
  callback();
  precompiled_headers();
#endif
#if MAJOR >= 13
  bundled_headers();
#endif
  option_lists();
  return 0;
}
