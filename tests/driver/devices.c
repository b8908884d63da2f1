// The general calls, devices and contexts.

#define _GNU_SOURCE
#define CUDA_ENABLE_DEPRECATED
#include "running.h"

#include <dlfcn.h>
#include <pthread.h>

// cudaProfiler.h is in none of the test packages.
CUresult cuProfilerStart(void), cuProfilerStop(void);

static int attribute(CUdevice_attribute which) {
  int value;
  OK(cuDeviceGetAttribute(&value, which, 0));
  return value;
}

static CUcontext current(void) {
  CUcontext found;
  OK(cuCtxGetCurrent(&found));
  return found;
}

static CUcontext created(CUdevice device) {
  CUcontext made;
  OK(cuCtxCreate(&made, NULL, 0, device));
  return made;
}

static size_t limit(CUlimit which) {
  size_t value;
  OK(cuCtxGetLimit(&value, which));
  return value;
}

static void before_init(void) {
  int number;
  const char *text;
  OK(cuDriverGetVersion(&number));
  TRUE(number >= 13000);
  EQUAL(cuDriverGetVersion(NULL), CUDA_ERROR_INVALID_VALUE);
  OK(cuGetErrorName(CUDA_ERROR_ASSERT, &text));
  EQUAL(strcmp(text, "CUDA_ERROR_ASSERT"), 0);
  OK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
  EQUAL(strcmp(text, "out of memory"), 0);
  EQUAL(cuGetErrorName(12345, &text), CUDA_ERROR_INVALID_VALUE);
  TRUE(!text);
  EQUAL(cuDeviceGetCount(&number), CUDA_ERROR_NOT_INITIALIZED);
  EQUAL(cuCtxSynchronize(), CUDA_ERROR_NOT_INITIALIZED);
}

// Whether a look-up gives the exported symbol.
static int leads_to(const char *name, int version, int flags, const char *symbol) {
  void *found = NULL;
  CUdriverProcAddressQueryResult status = -1;
  OK(cuGetProcAddress(name, &found, version, flags, &status));
  EQUAL(status, CU_GET_PROC_ADDRESS_SUCCESS);
  return found == dlsym(RTLD_DEFAULT, symbol);
}

static void missing_functions(void) {
  void *found = &found;
  CUdriverProcAddressQueryResult status;
  OK(cuGetProcAddress("cuNoSuchThing", &found, 12000, 0, &status));
  TRUE(!found);
  EQUAL(status, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  OK(cuGetProcAddress("cuMemAlloc_v2", &found, 12000, 0, &status));
  EQUAL(status, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  OK(cuGetProcAddress("cuLibraryLoadData", &found, 11080, 0, &status));
  TRUE(!found);
  EQUAL(status, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
  EQUAL(cuGetProcAddress("cuInit", &found, 99000, 0, &status), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuGetProcAddress("cuInit", &found, 12000, 8, &status), CUDA_ERROR_INVALID_VALUE);
  OK(cuGetProcAddress("cuGetProcAddress", &found, 11030, 0, NULL));
  CUresult (*first)(const char *, void **, int, cuuint64_t) = found;
  EQUAL(first("cuNoSuchThing", &found, 11030, 0), CUDA_ERROR_NOT_FOUND);
}

static void queries(void) {
  int count, major, minor;
  CUdevice device = -1;
  OK(cuDeviceGetCount(&count));
  OK(cuDeviceGet(&device, 0));
  EQUAL(device, 0);
  EQUAL(cuDeviceGet(&device, count), CUDA_ERROR_INVALID_DEVICE);
  EQUAL(cuDeviceGet(&device, -1), CUDA_ERROR_INVALID_DEVICE);

  char name[256], cut[8] = "#######", bus[16];
  OK(cuDeviceGetName(name, sizeof name, 0));
  OK(cuDeviceGetName(cut, 4, 0));
  TRUE(strlen(name) > 4 && !memcmp(name, cut, 3) && !cut[3] && cut[4] == '#');
  EQUAL(cuDeviceGetName(name, sizeof name, count), CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(cuDeviceGetByPCIBusId(&device, bus));
  EQUAL(device, 0);
  EQUAL(strtol(strchr(bus, ':') + 1, NULL, 16), attribute(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID));

  CUuuid uuid, none = {0};
  size_t bytes;
  OK(cuDeviceGetUuid(&uuid, 0));
  TRUE(memcmp(&uuid, &none, sizeof uuid));
  OK(cuDeviceTotalMem(&bytes, 0));
  TRUE(bytes >= 1 << 28);
  OK(cuDeviceComputeCapability(&major, &minor, 0));
  EQUAL(major, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
  EQUAL(minor, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
  OK(cuProfilerStart());
  OK(cuProfilerStop());
}

static void attributes(void) {
  int value;
  for (int which = 1; which < CU_DEVICE_ATTRIBUTE_MAX; which++) attribute(which);
  EQUAL(cuDeviceGetAttribute(&value, 0, 0), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuDeviceGetAttribute(&value, 9999, 0), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuDeviceGetAttribute(&value, 1, 99), CUDA_ERROR_INVALID_DEVICE);
  EQUAL(attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE), 32);
  EQUAL(attribute(CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING), 1);
  TRUE(attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) > 0);
  TRUE(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) >= 64 << 10);
  TRUE(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) >= 64 << 10);

  CUdevprop old;
  OK(cuDeviceGetProperties(&old, 0));
  EQUAL(old.maxThreadsPerBlock, 1024);
  EQUAL(old.maxThreadsDim[2], 64);
  EQUAL(old.maxGridSize[0], 0x7fffffff);
  EQUAL(old.maxGridSize[2], 65535);
  EQUAL(old.sharedMemPerBlock, 48 << 10);
  EQUAL(old.totalConstantMemory, 64 << 10);
  EQUAL(old.SIMDWidth, 32);
  EQUAL(old.clockRate, attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE));
  EQUAL(old.textureAlign, attribute(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT));
}

static void *on_another_thread(void *unused) {
  TRUE(!current());
  EQUAL(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT);
  return unused;
}

static void context_stack(void) {
  CUcontext first = created(0), second = created(0), popped;
  TRUE(first != second && first != context && current() == second);
  pthread_t thread;
  OK(pthread_create(&thread, NULL, on_another_thread, NULL));
  OK(pthread_join(thread, NULL));

  // Setting replaces the top, and destroying pops it.
  OK(cuCtxSetCurrent(context));
  OK(cuCtxPopCurrent(&popped));
  TRUE(popped == context && current() == first);
  OK(cuCtxPushCurrent(second));
  OK(cuCtxDestroy(second));
  TRUE(current() == first);
  OK(cuCtxDestroy(first));
  OK(cuCtxPopCurrent(NULL));
  TRUE(!current());
  EQUAL(cuCtxPopCurrent(&popped), CUDA_ERROR_INVALID_CONTEXT);
}

static void primary_context(void) {
  CUcontext again;
  unsigned flags;
  int active;
  OK(cuDevicePrimaryCtxRetain(&again, 0));
  TRUE(again == context);
  OK(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC));
  OK(cuDevicePrimaryCtxRelease(0));
  OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
  EQUAL(active, 1);
  EQUAL(flags & CU_CTX_SCHED_MASK, CU_CTX_SCHED_BLOCKING_SYNC);
  OK(cuDevicePrimaryCtxRelease(0));
  OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
  EQUAL(active, 0);
  EQUAL(cuCtxSynchronize(), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  EQUAL(cuDevicePrimaryCtxRelease(0), CUDA_ERROR_INVALID_CONTEXT);
  start();
  OK(cuCtxSynchronize());
}

static void context_limits(void) {
  size_t value;
  EQUAL(limit(CU_LIMIT_STACK_SIZE), 1024);
  EQUAL(limit(CU_LIMIT_MALLOC_HEAP_SIZE), 8 << 20);
  OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 4096));
  OK(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 16 << 20));
  OK(cuCtxSetLimit(CU_LIMIT_PRINTF_FIFO_SIZE, 16 << 20));
  OK(cuCtxSetLimit(CU_LIMIT_PERSISTING_L2_CACHE_SIZE, 0));
  EQUAL(limit(CU_LIMIT_STACK_SIZE), 4096);
  EQUAL(limit(CU_LIMIT_MALLOC_HEAP_SIZE), 16 << 20);
  EQUAL(limit(CU_LIMIT_PRINTF_FIFO_SIZE), 16 << 20);
  EQUAL(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 1 << 30), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuCtxSetLimit(CU_LIMIT_MAX_L2_FETCH_GRANULARITY, 256), CUDA_ERROR_INVALID_VALUE);
  EQUAL(cuCtxGetLimit(&value, 99), CUDA_ERROR_INVALID_VALUE);
  created(0);
  EQUAL(limit(CU_LIMIT_STACK_SIZE), 1024);
}

static void preferences(void) {
  CUfunc_cache cache;
  CUsharedconfig banks;
  int least, greatest;
  OK(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_SHARED));
  OK(cuCtxGetCacheConfig(&cache));
  EQUAL(cache, CU_FUNC_CACHE_PREFER_SHARED);
  EQUAL(cuCtxSetCacheConfig(9), CUDA_ERROR_INVALID_VALUE);
  OK(cuCtxSetSharedMemConfig(CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE));
  OK(cuCtxGetSharedMemConfig(&banks));
  EQUAL(banks, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE);
  OK(cuCtxGetStreamPriorityRange(&least, &greatest));
  TRUE(least == 0 && greatest < 0);
  OK(cuCtxGetStreamPriorityRange(NULL, NULL));
}

static void own_peer(void) {
  int can = -1;
  OK(cuDeviceCanAccessPeer(&can, 0, 0));
  EQUAL(can, 0);
  EQUAL(cuDeviceCanAccessPeer(&can, 0, 99), CUDA_ERROR_INVALID_DEVICE);
  EQUAL(cuDeviceGetP2PAttribute(&can, CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 0, 0), CUDA_ERROR_INVALID_DEVICE);
  created(0);
  EQUAL(cuCtxEnablePeerAccess(context, 0), CUDA_ERROR_PEER_ACCESS_UNSUPPORTED);
  EQUAL(cuCtxDisablePeerAccess(context), CUDA_ERROR_PEER_ACCESS_NOT_ENABLED);
}

static void variants(void) {
  TRUE(leads_to("cuCtxCreate", 3020, 0, "cuCtxCreate_v2"));
  TRUE(leads_to("cuCtxCreate", 12040, 0, "cuCtxCreate_v3"));
  TRUE(leads_to("cuCtxCreate", 13000, 0, "cuCtxCreate_v4"));
  TRUE(leads_to("cuCtxSynchronize", 12090, 0, "cuCtxSynchronize"));
  TRUE(leads_to("cuCtxSynchronize", 13000, 0, "cuCtxSynchronize_v2"));
  TRUE(leads_to("cuLaunchKernel", 12000, CU_GET_PROC_ADDRESS_LEGACY_STREAM, "cuLaunchKernel"));
  TRUE(leads_to("cuLaunchKernel", 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, "cuLaunchKernel_ptsz"));
  TRUE(leads_to("cuMemcpyHtoD", 7000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, "cuMemcpyHtoD_v2_ptds"));
  TRUE(leads_to("cuInit", 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM, "cuInit"));
}

static void late_heap_limit(void) {
  const char *source = "__device__ void *out; extern \"C\" __global__ void k() { out = malloc(4); }";
  OK(launch(function(load_image(compile(source, PTX, NULL)), "k"), 1, 1, NULL));
  OK(cuCtxSynchronize());
  EQUAL(cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 32 << 20), CUDA_ERROR_INVALID_VALUE);
}

// The rest is ours alone, or needs two GPUs.

static void peers(void) {
  int can;
  CUdevice device;
  OK(cuDeviceCanAccessPeer(&can, 0, 1));
  EQUAL(can, 1);
  for (int round = 0; round < 2; round++) {
    CUcontext other = created(1);
    OK(cuCtxGetDevice(&device));
    EQUAL(device, 1);
    EQUAL(cuCtxEnablePeerAccess(context, 1), CUDA_ERROR_INVALID_VALUE);
    OK(cuCtxEnablePeerAccess(context, 0));
    EQUAL(cuCtxEnablePeerAccess(context, 0), CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED);
    OK(cuCtxDisablePeerAccess(context));
    EQUAL(cuCtxDisablePeerAccess(context), CUDA_ERROR_PEER_ACCESS_NOT_ENABLED);
    OK(cuCtxEnablePeerAccess(context, 0));
    OK(cuCtxDestroy(other));
  }
}

static void no_name(void) {
  void *found;
  EQUAL(cuGetProcAddress(NULL, &found, 12000, 0, NULL), CUDA_ERROR_INVALID_VALUE);
}

static void refused(void) {
  const void *table;
  CUuuid id = {0};
  for (int round = 0; round < 3; round++) EQUAL(cuGetExportTable(&table, &id), CUDA_ERROR_NOT_SUPPORTED);
}

// Prints the result of cuInit, and after a success the compute capability.
static void init(void) {
  const char *name;
  int major, minor;
  CUresult result = cuInit(0);
  EQUAL(cuInit(0), result);
  OK(cuGetErrorName(result, &name));
  if (cuDeviceComputeCapability(&major, &minor, 0)) printf("%s\n", name);
  else printf("%d.%d\n", major, minor);
}

int main(int argc, char **argv) {
  if (!strcmp(argv[1], "before_init")) return before_init(), missing_functions(), variants(), 0;
  if (!strcmp(argv[1], "init")) return init(), 0;
  CHECK(missing_functions);
  CHECK(variants);
  CHECK(queries);
  CHECK(attributes);
  CHECK(context_stack);
  CHECK(primary_context);
  CHECK(context_limits);
  CHECK(preferences);
  CHECK(own_peer);
  CHECK(late_heap_limit);
  CHECK(peers);
  CHECK(no_name);
  CHECK(refused);
  return 2;
}
