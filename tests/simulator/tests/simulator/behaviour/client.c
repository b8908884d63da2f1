// Prints what a HIP runtime answers. Arguments: the library, and a code object of kernels/runtime.c.
#include <dlfcn.h>
#include <stdio.h>

static void *library;
// Every argument here is an integer or a pointer, so the calls need no prototypes.
#define HIP(name, ...) ((int (*)())dlsym(library, "hip" #name))(__VA_ARGS__)
#define CALL(name, ...) printf("hip" #name "(" #__VA_ARGS__ "): %d\n", HIP(name, __VA_ARGS__))
#define SHOW(value) printf("  " #value " = %ld\n", (long)(value))

static void count(long *calls) { ++*calls; }

int main(int argc, char **argv) {
    static char image[1 << 20];
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (!file || !fread(image, 1, sizeof image, file) || !(library = dlopen(argv[1], RTLD_NOW))) return 1;
    setbuf(stdout, NULL);
    void *stream, *event, *untimed, *module, *kernel, *pool, *graph, *executable, *other;
    long *memory, *managed, *pinned, host[2] = {0}, size = 0, calls = 0;
    int number = 0, second = 0, attributes[8];
    float time;

    CALL(Init, 0);
    CALL(SetDevice, 9);
    CALL(DeviceCanAccessPeer, &number, 0, 0), SHOW(number);
    CALL(DeviceEnablePeerAccess, 0, 0);
    CALL(DeviceGetStreamPriorityRange, &number, &second), SHOW(number), SHOW(second);
    CALL(StreamCreateWithFlags, &stream, 2);
    CALL(StreamCreateWithPriority, &stream, 1, -9);
    CALL(StreamGetPriority, stream, &number), SHOW(number);
    CALL(StreamGetFlags, stream, &number), SHOW(number);
    CALL(StreamGetFlags, NULL, &number);
    CALL(StreamGetPriority, NULL, &number);
    CALL(StreamDestroy, NULL);
    CALL(EventCreateWithFlags, &event, 4);
    CALL(EventCreateWithFlags, &event, 0);
    CALL(EventCreateWithFlags, &untimed, 2);
    CALL(EventQuery, event);
    CALL(EventElapsedTime, &time, event, event);
    CALL(EventRecord, event, stream);
    CALL(EventRecord, untimed, stream);
    CALL(StreamWaitEvent, NULL, event, 1);
    CALL(LaunchHostFunc, stream, count, &calls);
    CALL(StreamSynchronize, stream), SHOW(calls);
    CALL(EventElapsedTime, &time, event, untimed);

    CALL(Malloc, &memory, 0L), SHOW(memory);
    CALL(Malloc, &memory, 16L);
    CALL(MallocManaged, &managed, 16L, 1);
    CALL(HostMalloc, &pinned, 16L, 2);
    CALL(HostGetFlags, &number, pinned), SHOW(number);
    CALL(PointerGetAttributes, attributes, memory), SHOW(attributes[0]);
    CALL(PointerGetAttributes, attributes, managed), SHOW(attributes[0]);
    CALL(PointerGetAttributes, attributes, pinned), SHOW(attributes[0]);
    CALL(PointerGetAttributes, attributes, host), SHOW(attributes[0]), SHOW(attributes[1]);
    CALL(MemsetD8, memory, 0, 17L);
    CALL(MemcpyHtoD, memory, host, 16L);
    CALL(Free, host);
    CALL(DeviceGetDefaultMemPool, &pool, 0);
    CALL(MemPoolDestroy, pool);
    CALL(MallocAsync, &other, 64L, stream);
    CALL(MemPoolGetAttribute, pool, 7, &size), SHOW(size);
    CALL(FreeAsync, other, stream);

    void *arguments[] = {&memory};
    CALL(ModuleLoadData, &module, image);
    CALL(ModuleGetFunction, &kernel, module, "absent");
    CALL(ModuleGetGlobal, &other, &size, module, "absent");
    CALL(ModuleGetFunction, &kernel, module, "add_step");
    CALL(ModuleLaunchKernel, kernel, 0, 1, 1, 1, 1, 1, 0, stream, arguments, NULL);
    CALL(ModuleLaunchKernel, kernel, 1, 1, 1, 1025, 1, 1, 0, stream, arguments, NULL);
    CALL(ModuleLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 65537, stream, arguments, NULL);
    CALL(StreamBeginCapture, NULL, 0);
    CALL(StreamEndCapture, stream, &graph);
    CALL(StreamBeginCapture, stream, 0);
    CALL(StreamBeginCapture, stream, 0);
    CALL(ModuleLaunchKernel, kernel, 2, 1, 1, 1, 1, 1, 0, stream, arguments, NULL);
    CALL(StreamEndCapture, stream, &graph);
    CALL(GraphGetNodes, graph, NULL, &size), SHOW(size);
    CALL(GraphInstantiateWithFlags, &executable, graph, 0L);
    CALL(GraphLaunch, executable, stream);
    CALL(GraphLaunch, executable, stream);
    CALL(StreamSynchronize, stream);
    CALL(MemcpyDtoH, host, memory, 16L), SHOW(host[1]);
    CALL(StreamBeginCapture, stream, 0);
    CALL(Malloc, &other, 16L);
    CALL(StreamIsCapturing, stream, &number), SHOW(number);
    CALL(StreamEndCapture, stream, &graph);
    CALL(StreamDestroy, stream);
    CALL(StreamQuery, stream);
}
