/* Runs a kernel that was compiled for two GPUs and linked into this program.
 *
 *     redrtc compile --arch gfx1100 --arch gfx942 -o embedded.hipfb embedded.cu
 *     redrtc wrap --kind hip -o kernels.o embedded.hipfb
 *     cc embedded.c kernels.o -L/opt/rocm/lib -lamdhip64
 */
#include <stdio.h>
#include <stdlib.h>

enum { BLOCKS = 2, THREADS = 64, COUNT = BLOCKS * THREADS };

/* The part of HIP's API that is used here. */
typedef struct {
    unsigned x, y, z;
} dim3;
enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2 };
int hipMalloc(void** pointer, size_t size);
int hipMemcpy(void* to, const void* from, size_t size, int kind);
int hipMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, int kind);
int hipMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, int kind);
int hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes, void* stream);

/* kernels.o defines these, and registers them before main. Their addresses stand for the kernel and the variables. */
extern const char scale;
extern int factor, total;

#define CHECK(call) check((call), #call)

static void check(int status, const char* call) {
    if (status != 0) {
        fprintf(stderr, "%s returned %d\n", call, status);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    int values[COUNT], three = 3, sum = 0;
    void* on_device;
    CHECK(hipMalloc(&on_device, sizeof values));
    CHECK(hipMemcpyToSymbol(&factor, &three, sizeof three, 0, HOST_TO_DEVICE));
    CHECK(hipLaunchKernel(&scale, (dim3){BLOCKS, 1, 1}, (dim3){THREADS, 1, 1}, (void*[]){&on_device}, 0, NULL));
    CHECK(hipMemcpy(values, on_device, sizeof values, DEVICE_TO_HOST));
    CHECK(hipMemcpyFromSymbol(&sum, &total, sizeof sum, 0, DEVICE_TO_HOST));
    printf("last value %d, total %d\n", values[COUNT - 1], sum);
}
