// Graphs: built by hand and captured, launched and updated.

#include "running.h"

static const char SOURCE[] = "extern \"C\" __global__ void step(int *x, int digit) { *x = *x * 10 + digit; }\n"
                             "extern \"C\" __global__ void guarded(int *x) {\n"
                             "  int *p = new int(*x); assert(p); *x = *p + 1; delete p; }";

static void twice(void *value) { *(int *)value *= 2; }

static void replay(CUgraphExec executable) {
  OK(cuGraphLaunch(executable, NULL));
  OK(cuCtxSynchronize());
}

static void built(void) {
  CUfunction step = function(load(SOURCE), "step");
  struct { CUdeviceptr x; int digit; } packed = {zeroed(1), 2};
  size_t size = 12, count = 0;
  int *results;
  OK(cuMemAllocHost((void **)&results, 2 * sizeof *results));
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  CUDA_MEMSET_NODE_PARAMS fill = {.dst = packed.x, .value = 1, .elementSize = 4, .width = 1, .height = 1};
  CUDA_KERNEL_NODE_PARAMS kernel = {step, 1, 1, 1, 1, 1, 1, .extra = extra};
  CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = packed.x, .dstHost = results,
                        .dstMemoryType = CU_MEMORYTYPE_HOST, .WidthInBytes = 4, .Height = 1, .Depth = 1};
  CUDA_HOST_NODE_PARAMS host = {twice, results};
  CUgraph graph;
  CUgraphNode filling, stepping, nothing, copying, calling;
  CUgraphNodeType type;
  CUgraphExec executable;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddKernelNode(&stepping, graph, NULL, 0, &kernel));
  OK(cuGraphAddMemsetNode(&filling, graph, NULL, 0, &fill, context));
  OK(cuGraphAddDependencies(graph, &filling, &stepping, NULL, 1));
  OK(cuGraphAddEmptyNode(&nothing, graph, &stepping, 1));
  OK(cuGraphAddMemcpyNode(&copying, graph, &nothing, 1, &copy, context));
  OK(cuGraphAddHostNode(&calling, graph, &copying, 1, &host));
  OK(cuGraphGetNodes(graph, NULL, &count));
  EQUAL(count, 5);
  OK(cuGraphNodeGetDependencies(stepping, NULL, NULL, &count));
  EQUAL(count, 1);
  OK(cuGraphNodeGetType(copying, &type));
  EQUAL(type, CU_GRAPH_NODE_TYPE_MEMCPY);
  packed.digit = 3;
  OK(cuGraphInstantiate(&executable, graph, 0));
  replay(executable);
  EQUAL(results[0], 24);

  fill.value = 4, copy.dstXInBytes = 4;
  OK(cuGraphExecKernelNodeSetParams(executable, stepping, &kernel));
  OK(cuGraphExecMemsetNodeSetParams(executable, filling, &fill, context));
  OK(cuGraphExecMemcpyNodeSetParams(executable, copying, &copy, context));
  kernel.blockDimX = 1025;
  EQUAL(cuGraphExecKernelNodeSetParams(executable, stepping, &kernel), CUDA_ERROR_INVALID_VALUE);
  OK(cuGraphDestroy(graph));
  replay(executable);
  EQUAL(results[0], 48);
  EQUAL(results[1], 43);
  OK(cuGraphExecDestroy(executable));
}

static CUgraph capture(CUkernel kernel, int launches, void **arguments) {
  CUstream stream;
  CUgraph graph;
  OK(cuStreamCreate(&stream, 0));
  OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  while (launches--)
    OK(cuLaunchKernel((CUfunction)kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, NULL));
  OK(cuStreamEndCapture(stream, &graph));
  return graph;
}

// The library's module, its fault record and the heap are all made during the capture.
static void captured(void) {
  CUlibrary library;
  CUkernel guarded, step;
  CUdeviceptr x = zeroed(1), y = zeroed(1);
  CUgraphExec executable;
  CUgraphExecUpdateResultInfo update;
  CUDA_GRAPH_INSTANTIATE_PARAMS parameters = {.flags = CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD};
  OK(cuLibraryLoadData(&library, compile(SOURCE, CUBIN, NULL).bytes, NULL, NULL, 0, NULL, NULL, 0));
  OK(cuLibraryGetKernel(&guarded, library, "guarded"));
  OK(cuGraphInstantiateWithParams(&executable, capture(guarded, 2, (void *[]){&x}), &parameters));
  EQUAL(at(x, 0), 0);
  replay(executable);
  EQUAL(at(x, 0), 2);
  OK(cuGraphExecUpdate(executable, capture(guarded, 2, (void *[]){&y}), &update));
  replay(executable);
  TRUE(at(x, 0) == 2 && at(y, 0) == 2);
  CUgraph longer = capture(guarded, 3, (void *[]){&x});
  EQUAL(cuGraphExecUpdate(executable, longer, &update), CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE);
  EQUAL(update.result, CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED);

  CUgraphNode nodes[3], last;
  OK(cuGraphGetNodes(longer, nodes, &(size_t){3}));
  OK(cuLibraryGetKernel(&step, library, "step"));
  CUDA_KERNEL_NODE_PARAMS kernel = {NULL, 1, 1, 1, 1, 1, 1, .kernelParams = (void *[]){&x, &(int){7}}, .kern = step};
  OK(cuGraphAddKernelNode(&last, longer, nodes, 3, &kernel));
  OK(cuGraphInstantiate(&executable, longer, 0));
  replay(executable);
  EQUAL(at(x, 0), 57);
}

int main(int argc, char **argv) {
  EQUAL(argc, 2);
  CHECK(built);
  CHECK(captured);
  return 2;
}
