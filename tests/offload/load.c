/* Loads a file through each of libcuda's loaders, or through HIP's, and prints the variable `answer` or the error. */
#include <stdio.h>

int cuInit(unsigned), cuDevicePrimaryCtxRetain(void**, int), cuCtxSetCurrent(void*);
int cuModuleLoad(void**, const char*), cuModuleLoadData(void**, void*), cuModuleLoadFatBinary(void**, void*);
int cuLibraryLoadData(void**, void*, void*, void*, unsigned, void*, void*, unsigned), cuLibraryGetModule(void**, void*);
int cuModuleGetGlobal_v2(void**, size_t*, void*, const char*), cuMemcpyDtoH_v2(void*, void*, size_t);
int hipModuleLoadData(void**, void*), hipModuleGetGlobal(void**, size_t*, void*, const char*);
int hipMemcpyDtoH(void*, void*, size_t);

static _Alignas(4096) char image[1 << 20];
static void* module;

static void show(int status) {
    void* address;
    size_t size;
    int answer = 0;
#ifdef HIP
    if (!status) status = hipModuleGetGlobal(&address, &size, module, "answer") ?: hipMemcpyDtoH(&answer, address, 4);
#else
    if (!status) status = cuModuleGetGlobal_v2(&address, &size, module, "answer") ?: cuMemcpyDtoH_v2(&answer, address, 4);
#endif
    printf(status ? "error %d\n" : "%d\n", status ?: answer);
}

int main(int count, char** words) {
    if (count != 2 || !fread(image, 1, sizeof image, fopen(words[1], "rb"))) return 1;
#ifdef HIP
    show(hipModuleLoadData(&module, image));
#else
    void *context, *library;
    if (cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context)) return 1;
    show(cuModuleLoad(&module, words[1]));
    show(cuModuleLoadData(&module, image));
    show(cuModuleLoadFatBinary(&module, image));
    show(cuLibraryLoadData(&library, image, 0, 0, 0, 0, 0, 0) ?: cuLibraryGetModule(&module, library));
#endif
}
