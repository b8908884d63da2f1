// Streams, events, calls of the host, and capture.

#include "running.h"

static CUstream new_stream(void) {
  CUstream stream;
  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  return stream;
}

static CUevent new_event(unsigned flags) {
  CUevent event;
  OK(cuEventCreate(&event, flags));
  return event;
}

static void describing(void) {
  CUstream streams[] = {NULL, CU_STREAM_LEGACY, CU_STREAM_PER_THREAD, NULL, NULL};
  unsigned long long ids[5];
  int least, greatest, priority;
  unsigned flags;
  CUcontext owner;
  CUdevice device;
  OK(cuCtxGetStreamPriorityRange(&least, &greatest));
  EQUAL(cuStreamCreate(streams + 3, 2), CUDA_ERROR_INVALID_VALUE);
  OK(cuStreamCreateWithPriority(streams + 3, CU_STREAM_NON_BLOCKING, -100));
  OK(cuStreamCreateWithPriority(streams + 4, 0, 100));
  for (int i = 0; i < 5; i++) {
    OK(cuStreamGetFlags(streams[i], &flags));
    OK(cuStreamGetPriority(streams[i], &priority));
    OK(cuStreamGetCtx(streams[i], &owner));
    OK(cuStreamGetDevice(streams[i], &device));
    OK(cuStreamGetId(streams[i], ids + i));
    TRUE(flags == (i == 3) && priority == (i == 3 ? greatest : least) && owner == context && device == 0);
    for (int j = 0; j < i; j++) EQUAL(ids[i] == ids[j], i == 1);
  }
  EQUAL(cuStreamDestroy(NULL), CUDA_ERROR_INVALID_HANDLE);
  OK(cuStreamDestroy(streams[3]));
  OK(cuStreamGetId(new_stream(), ids));
  TRUE(ids[0] != ids[3]);
}

static void hold(void *open) {
  while (!__atomic_load_n((int *)open, __ATOMIC_ACQUIRE)) {}
}

static void events(void) {
  CUstream first = new_stream(), second = new_stream();
  CUevent begun = new_event(0), filled = new_event(CU_EVENT_BLOCKING_SYNC), untimed = new_event(CU_EVENT_DISABLE_TIMING);
  CUdeviceptr a = zeroed(1), b = zeroed(1);
  float elapsed = -1;
  int open = 0;
  OK(cuCtxSynchronize());
  EQUAL(cuEventCreate(&(CUevent){0}, 8), CUDA_ERROR_INVALID_VALUE);
  OK(cuEventQuery(filled));
  EQUAL(cuEventElapsedTime(&elapsed, begun, filled), CUDA_ERROR_INVALID_HANDLE);
  OK(cuEventRecord(begun, first));
  OK(cuLaunchHostFunc(first, hold, &open));
  OK(cuMemsetD32Async(a, 4, 1, first));
  OK(cuEventRecordWithFlags(filled, first, 0));
  OK(cuStreamWaitEvent(second, filled, 0));
  OK(cuMemcpyDtoDAsync(b, a, 4, second));
  OK(cuEventRecord(untimed, second));
  EQUAL(cuEventQuery(filled), CUDA_ERROR_NOT_READY);
  EQUAL(cuStreamQuery(second), CUDA_ERROR_NOT_READY);
  EQUAL(cuEventElapsedTime(&elapsed, begun, filled), CUDA_ERROR_NOT_READY);
  __atomic_store_n(&open, 1, __ATOMIC_RELEASE);
  OK(cuEventSynchronize(untimed));
  EQUAL(at(b, 0), 4);
  OK(cuStreamQuery(second));
  OK(cuEventElapsedTime(&elapsed, begun, filled));
  TRUE(elapsed >= 0);
  EQUAL(cuEventElapsedTime(&elapsed, begun, untimed), CUDA_ERROR_INVALID_HANDLE);
  OK(cuEventDestroy(begun));
}

typedef struct {
  CUstream stream;
  CUresult status;
} Told;

static void note(CUstream stream, CUresult status, void *told) { *(Told *)told = (Told){stream, status}; }

static void callbacks(void) {
  CUstream streams[] = {new_stream(), CU_STREAM_LEGACY, CU_STREAM_PER_THREAD};
  for (int i = 0; i < 3; i++) {
    Told told = {NULL, CUDA_ERROR_UNKNOWN};
    OK(cuStreamAddCallback(streams[i], note, &told, 0));
    OK(cuStreamSynchronize(streams[i]));
    TRUE(told.stream == streams[i] && told.status == CUDA_SUCCESS);
  }
  EQUAL(cuStreamAddCallback(NULL, note, NULL, 1), CUDA_ERROR_INVALID_VALUE);
}

static void other_context(void) {
  CUstream stream = new_stream();
  CUevent event = new_event(0);
  CUcontext other, owner;
  OK(cuCtxCreate(&other, NULL, 0, 0));
  CUstream theirs = new_stream();
  OK(cuStreamGetCtx(stream, &owner));
  EQUAL(owner, context);
  EQUAL(cuEventRecord(event, theirs), CUDA_ERROR_INVALID_HANDLE);
  OK(cuEventRecord(event, stream));
  OK(cuStreamWaitEvent(theirs, event, 0));
  OK(cuStreamSynchronize(theirs));
  OK(cuCtxDestroy(other));
  OK(cuStreamSynchronize(stream));
}

static void stale_handles(void) {
  CUcontext other;
  OK(cuCtxCreate(&other, NULL, 0, 0));
  CUstream stream = new_stream();
  CUevent event = new_event(0);
  OK(cuCtxDestroy(other));
  EQUAL(cuStreamSynchronize(stream), CUDA_ERROR_INVALID_HANDLE);
  EQUAL(cuEventDestroy(event), CUDA_ERROR_INVALID_HANDLE);
}

static void capturing(void) {
  CUstream stream = new_stream();
  CUdeviceptr memory = zeroed(2);
  CUstreamCaptureStatus status;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  CUgraph graph, growing;
  CUgraphExec executable;
  const CUgraphNode *last;
  const CUgraphEdgeData *edges;
  size_t count;
  OK(cuThreadExchangeStreamCaptureMode(&mode));
  EQUAL(mode, CU_STREAM_CAPTURE_MODE_GLOBAL);
  OK(cuThreadExchangeStreamCaptureMode(&mode));
  EQUAL(mode, CU_STREAM_CAPTURE_MODE_RELAXED);
  OK(cuStreamGetCaptureInfo(stream, &status, NULL, NULL, NULL, NULL, NULL));
  EQUAL(status, CU_STREAM_CAPTURE_STATUS_NONE);

  OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  OK(cuMemsetD32Async(memory, 0x10008, 1, stream));
  OK(cuStreamGetCaptureInfo(stream, &status, NULL, &growing, &last, &edges, &count));
  TRUE(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 1 && edges->type == CU_GRAPH_DEPENDENCY_TYPE_DEFAULT);
  CUgraphNode inserted;
  OK(cuGraphAddEmptyNode(&inserted, growing, last, count));
  OK(cuStreamUpdateCaptureDependencies(stream, &inserted, NULL, 1, CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  OK(cuStreamEndCapture(stream, &graph));
  EQUAL(graph, growing);
  OK(cuStreamBeginCaptureToGraph(stream, graph, &inserted, NULL, 1, CU_STREAM_CAPTURE_MODE_GLOBAL));
  OK(cuMemcpyDtoDAsync(memory + 4, memory, 4, stream));
  OK(cuStreamEndCapture(stream, &graph));
  OK(cuGraphGetEdges(graph, NULL, NULL, NULL, &count));
  EQUAL(count, 2);
  EQUAL(at(memory, 0), 0);
  OK(cuGraphInstantiate(&executable, graph, 0));
  OK(cuGraphLaunch(executable, stream));
  EQUAL(at(memory, 1), 0x10008);

  OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  EQUAL(cuStreamSynchronize(stream), CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  OK(cuStreamIsCapturing(stream, &status));
  EQUAL(status, CU_STREAM_CAPTURE_STATUS_INVALIDATED);
  EQUAL(cuStreamEndCapture(stream, &graph), CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
  TRUE(!graph);
}

static void every_wait_reports_an_assert(void) {
  for (int way = 0; way < 5; way++) {
    CUcontext failing;
    CUresult result;
    OK(cuCtxCreate(&failing, NULL, 0, 0));
    CUdeviceptr memory = zeroed(1);
    CUevent event = new_event(0);
    OK(launch(function(load("extern \"C\" __global__ void k() { assert(threadIdx.x); }"), "k"), 1, 1, NULL));
    OK(cuEventRecord(event, NULL));
    do {
      result = way == 0   ? cuStreamSynchronize(NULL)
               : way == 1 ? cuEventSynchronize(event)
               : way == 2 ? cuStreamQuery(NULL)
               : way == 3 ? cuMemcpyDtoH(&(int){0}, memory, 4)
                          : cuMemFree(memory);
    } while (result == CUDA_ERROR_NOT_READY);
    EQUAL(result, CUDA_ERROR_ASSERT);
    EQUAL(cuMemAlloc(&memory, 4), CUDA_ERROR_ASSERT);
    OK(cuCtxDestroy(failing));
  }
}

int main(int count, char **argv) {
  CHECK(describing);
  CHECK(events);
  CHECK(callbacks);
  CHECK(other_context);
  CHECK(stale_handles);
  CHECK(capturing);
  CHECK(every_wait_reports_an_assert);
  return 2;
}
