/* Compiles a CUDA kernel through NVRTC, runs it through HIP and checks its results.
 *
 * Usage: saxpy [SIMULATOR_LIBRARY]
 * HIP is opened at run time, so that the program builds without ROCm. With no AMD GPU, the simulator takes its place.
 */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000, THREADS = 128 };

static const char SOURCE[] = "extern \"C\" __global__ void saxpy(int n, float a, const float* x, float* y) {\n"
                             "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                             "    if (i < n) y[i] = a * x[i] + y[i];\n"
                             "}\n";

/* The part of HIP's API that is used here. */
int hipGetDeviceCount(int* count);
int hipDeviceGetName(char* name, int size, int device);
int hipMalloc(void** pointer, size_t size);
int hipFree(void* pointer);
int hipMemcpyHtoD(void* to, const void* from, size_t size);
int hipMemcpyDtoH(void* to, void* from, size_t size);
int hipModuleLoadData(void** module, const void* image);
int hipModuleUnload(void* module);
int hipModuleGetFunction(void** function, void* module, const char* name);
int hipModuleLaunchKernel(void* function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                          unsigned block_y, unsigned block_z, unsigned shared_bytes, void* stream, void** arguments,
                          void** extra);

static void* hip;

#define HIP(function) ((__typeof__(&function))dlsym(hip, #function))
#define CHECK(call) check((call), #call)

static void check(int status, const char* call) {
    if (status != 0) {
        fprintf(stderr, "%s returned %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

static int open_gpu(void) {
    const char* names[] = {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so", "/opt/rocm/lib/libamdhip64.so"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int devices = 0;
        hip = dlopen(names[i], RTLD_NOW);
        if (hip) return HIP(hipGetDeviceCount)(&devices) == 0 && devices > 0;
    }
    return 0;
}

static void open_simulator(const char* path) {
    setenv("REDRTC_ARCH", "gfx1100", 1);
    setenv("REDRTC_SIMULATOR_ARCH", "gfx1100", 1);
    hip = dlopen(path, RTLD_NOW);
    if (!hip) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
}

/* This function is the same as for an NVIDIA GPU. */
static char* compile(void) {
    const char* options[] = {"--gpu-architecture=sm_80"};
    nvrtcProgram program;
    size_t size;
    CHECK(nvrtcCreateProgram(&program, SOURCE, "saxpy.cu", 0, NULL, NULL));
    nvrtcResult result = nvrtcCompileProgram(program, 1, options);

    CHECK(nvrtcGetProgramLogSize(program, &size));
    char* log = malloc(size);
    CHECK(nvrtcGetProgramLog(program, log));
    fputs(log, stderr);
    free(log);
    check(result, "nvrtcCompileProgram");

    CHECK(nvrtcGetCUBINSize(program, &size));
    char* image = malloc(size);
    CHECK(nvrtcGetCUBIN(program, image));
    CHECK(nvrtcDestroyProgram(&program));
    printf("Compiled saxpy.cu through NVRTC to %zu bytes of AMD code object.\n", size);
    return image;
}

static void launch(const char* image, float a, const float* x, float* y) {
    void *module, *kernel, *device_x, *device_y;
    int count = COUNT;
    size_t size = COUNT * sizeof(float);
    void* arguments[] = {&count, &a, &device_x, &device_y};
    CHECK(HIP(hipModuleLoadData)(&module, image));
    CHECK(HIP(hipModuleGetFunction)(&kernel, module, "saxpy"));
    CHECK(HIP(hipMalloc)(&device_x, size));
    CHECK(HIP(hipMalloc)(&device_y, size));
    CHECK(HIP(hipMemcpyHtoD)(device_x, x, size));
    CHECK(HIP(hipMemcpyHtoD)(device_y, y, size));
    CHECK(HIP(hipModuleLaunchKernel)(kernel, (COUNT + THREADS - 1) / THREADS, 1, 1, THREADS, 1, 1, 0, NULL, arguments,
                                     NULL));
    CHECK(HIP(hipMemcpyDtoH)(y, device_y, size));
    CHECK(HIP(hipFree)(device_x));
    CHECK(HIP(hipFree)(device_y));
    CHECK(HIP(hipModuleUnload)(module));
}

int main(int argc, char** argv) {
    if (open_gpu()) {
        char name[256];
        CHECK(HIP(hipDeviceGetName)(name, sizeof name, 0));
        printf("Running on the AMD GPU: %s.\n", name);
    } else if (argc < 2) {
        free(compile());
        puts("HIP found no AMD GPU and no simulator is named, so the kernel was not run.");
        return EXIT_SUCCESS;
    } else {
        open_simulator(argv[1]);
        puts("HIP found no AMD GPU; running on the gfx1100 simulator.");
    }

    float x[COUNT], y[COUNT];
    for (int i = 0; i < COUNT; i++) x[i] = i, y[i] = 2 * i;
    char* image = compile();
    launch(image, 0.5f, x, y);
    free(image);

    for (int i = 0; i < COUNT; i++) {
        if (y[i] != 2.5f * i) {
            fprintf(stderr, "y[%d] is %g, expected %g\n", i, y[i], 2.5f * i);
            return EXIT_FAILURE;
        }
    }
    printf("All %d results are right.\n", COUNT);
    return EXIT_SUCCESS;
}
