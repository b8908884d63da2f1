"""NVRTC and the driver API through cuda.bindings."""

import ctypes
import os
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np
from cuda.bindings import driver as cu
from cuda.bindings import nvrtc
from numpy.testing import assert_array_equal

SOURCE = b"""
#include "offset.h"
__constant__ float weights[4];
__device__ unsigned launches = 5;

extern "C" __global__ void saxpy(float a, const float* x, float* y, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}

extern "C" __global__ void weigh(float* y) {
    y[threadIdx.x] = weights[threadIdx.x % 4] + OFFSET;
    if (threadIdx.x == 0) launches++;
}

struct Line { char tag; double slope; short start; };
extern "C" __global__ void draw(bool negate, Line line, float* y) {
    y[threadIdx.x] = (negate ? -1 : 1) * (line.tag + line.slope * threadIdx.x + line.start);
}

template <typename T> __global__ void reverse(T* y) {
    extern __shared__ T tile[];
    tile[threadIdx.x] = y[threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
"""
COUNT = 200
RAMP = np.arange(COUNT, dtype=np.float32)
SIZE = RAMP.nbytes
Attribute = cu.CUdevice_attribute
Result = cu.CUresult


def ok(result):
    """What a call that must succeed returns beside its status."""
    status, *values = result
    assert status == 0, repr(status)
    return values[0] if len(values) == 1 else values


def read(program, get_size, get):
    output = b" " * ok(get_size(program))
    ok(get(program, output))
    return output


def upload(array):
    pointer = ok(cu.cuMemAlloc(array.nbytes))
    ok(cu.cuMemcpyHtoD(pointer, array, array.nbytes))
    return pointer


def download(pointer, dtype=np.float32, count=COUNT):
    array = np.empty(count, dtype)
    ok(cu.cuMemcpyDtoH(array, pointer, array.nbytes))
    return array


def floats_at(address):
    return np.ctypeslib.as_array((ctypes.c_float * COUNT).from_address(int(address)))


def saxpy_arguments(a, x, y):
    return (a, int(x), int(y), COUNT), (ctypes.c_float, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


def launch(function, arguments, stream=0, blocks=4, threads=64, shared=0):
    ok(cu.cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, shared, stream, arguments, 0))


def setUpModule():
    global device, context, ptx, cubin, reverse_name, module, saxpy
    ok(cu.cuInit(0))
    device = ok(cu.cuDeviceGet(0))
    context = ok(cu.cuCtxCreate(None, 0, device))
    major = ok(cu.cuDeviceGetAttribute(Attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
    minor = ok(cu.cuDeviceGetAttribute(Attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
    program = ok(nvrtc.nvrtcCreateProgram(SOURCE, b"kernels.cu", 1, [b"#define OFFSET (BASE + 1)"], [b"offset.h"]))
    ok(nvrtc.nvrtcAddNameExpression(program, b"reverse<float>"))
    options = [f"--gpu-architecture=sm_{major}{minor}".encode(), b"--fmad=false", b"-DBASE=9"]
    ok(nvrtc.nvrtcCompileProgram(program, len(options), options))
    ptx = read(program, nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX)
    cubin = read(program, nvrtc.nvrtcGetCUBINSize, nvrtc.nvrtcGetCUBIN)
    reverse_name = ok(nvrtc.nvrtcGetLoweredName(program, b"reverse<float>"))
    ok(nvrtc.nvrtcDestroyProgram(program))
    module = ok(cu.cuModuleLoadData(np.char.array(ptx)))
    saxpy = ok(cu.cuModuleGetFunction(module, b"saxpy"))


def tearDownModule():
    ok(cu.cuModuleUnload(module))
    ok(cu.cuCtxDestroy(context))


class Compiler(unittest.TestCase):
    def test_versions_agree(self):
        major, minor = ok(nvrtc.nvrtcVersion())
        self.assertEqual(major, 13)
        self.assertGreaterEqual(ok(cu.cuDriverGetVersion()), major * 1000 + minor * 10)
        self.assertIn(80, ok(nvrtc.nvrtcGetSupportedArchs()))

    def test_log_names_the_fault(self):
        program = ok(nvrtc.nvrtcCreateProgram(b"\n__global__ void f() { missing(); }", b"bad.cu", 0, [], []))
        self.assertEqual(nvrtc.nvrtcCompileProgram(program, 0, []), (nvrtc.nvrtcResult.NVRTC_ERROR_COMPILATION,))
        log = read(program, nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog)
        self.assertRegex(log, rb"bad\.cu\(2\): error.*missing")


class Contexts(unittest.TestCase):
    def test_device(self):
        self.assertGreaterEqual(ok(cu.cuDeviceGetCount()), 1)
        self.assertIn(b"AMD", ok(cu.cuDeviceGetName(128, device)))
        self.assertEqual(ok(cu.cuDeviceGetAttribute(Attribute.CU_DEVICE_ATTRIBUTE_WARP_SIZE, device)), 32)
        free, total = ok(cu.cuMemGetInfo())
        self.assertEqual(total, ok(cu.cuDeviceTotalMem(device)))
        self.assertTrue(0 < free <= total)
        self.assertEqual(cu.cuDeviceGet(99)[0], Result.CUDA_ERROR_INVALID_DEVICE)
        self.assertEqual(ok(cu.cuGetErrorName(Result.CUDA_ERROR_INVALID_DEVICE)), b"CUDA_ERROR_INVALID_DEVICE")

    def test_stack(self):
        primary = ok(cu.cuDevicePrimaryCtxRetain(device))
        self.assertNotEqual(int(primary), int(context))
        ok(cu.cuCtxPushCurrent(primary))
        self.assertEqual(int(ok(cu.cuCtxGetCurrent())), int(primary))
        self.assertEqual(int(ok(cu.cuCtxGetDevice())), int(device))
        self.assertEqual(int(ok(cu.cuCtxPopCurrent())), int(primary))
        self.assertEqual(int(ok(cu.cuCtxGetCurrent())), int(context))
        ok(cu.cuDevicePrimaryCtxRelease(device))

    def test_threads_share_a_context_once_they_set_it(self):
        x, results = upload(RAMP), {}

        def work(factor):
            before = cu.cuMemAlloc(4)[0]
            ok(cu.cuCtxSetCurrent(context))
            y = upload(RAMP)
            launch(saxpy, saxpy_arguments(factor, x, y))
            results[factor] = before, download(y)

        threads = [threading.Thread(target=work, args=[factor]) for factor in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        for factor in range(3):
            self.assertEqual(results[factor][0], Result.CUDA_ERROR_INVALID_CONTEXT)
            assert_array_equal(results[factor][1], (factor + 1) * RAMP)


class Modules(unittest.TestCase):
    def check_saxpy(self, function):
        x, y = upload(RAMP), upload(RAMP)
        launch(function, saxpy_arguments(2, x, y))
        assert_array_equal(download(y), 3 * RAMP)

    def test_each_image_loads_each_way(self):
        for image in ptx, cubin:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "an image")
                path.write_bytes(image)
                from_file = cu.cuModuleLoad(bytes(path))
            for loaded in map(ok, [from_file, cu.cuModuleLoadData(image), cu.cuModuleLoadDataEx(image, 0, [], [])]):
                self.check_saxpy(ok(cu.cuModuleGetFunction(loaded, b"saxpy")))
                ok(cu.cuModuleUnload(loaded))
            library = ok(cu.cuLibraryLoadData(image, [], [], 0, [], [], 0))
            self.check_saxpy(ok(cu.cuKernelGetFunction(ok(cu.cuLibraryGetKernel(library, b"saxpy")))))
            ok(cu.cuLibraryUnload(library))

    def test_missing_name(self):
        self.assertEqual(cu.cuModuleGetFunction(module, b"absent")[0], Result.CUDA_ERROR_NOT_FOUND)

    def test_variables(self):
        weights, size = ok(cu.cuModuleGetGlobal(module, b"weights"))
        self.assertEqual(size, 16)
        ok(cu.cuMemcpyHtoD(weights, RAMP, size))
        y = upload(RAMP)
        launch(ok(cu.cuModuleGetFunction(module, b"weigh")), ((int(y),), (ctypes.c_void_p,)), blocks=1, threads=COUNT)
        assert_array_equal(download(y), RAMP % 4 + 10)
        assert_array_equal(download(ok(cu.cuModuleGetGlobal(module, b"launches"))[0], np.uint32, 1), [6])

    def test_template_with_dynamic_shared_memory(self):
        y = upload(RAMP)
        address = np.array([int(y)], np.uint64)
        arguments = np.array([address.ctypes.data], np.uint64)
        reverse = ok(cu.cuModuleGetFunction(module, reverse_name))
        launch(reverse, arguments.ctypes.data, blocks=1, threads=COUNT, shared=SIZE)
        assert_array_equal(download(y), RAMP[::-1])

    def test_struct_by_value(self):
        class Line(ctypes.Structure):
            _fields_ = (("tag", ctypes.c_byte), ("slope", ctypes.c_double), ("start", ctypes.c_short))

        y = upload(RAMP)
        arguments = (True, Line(3, 0.5, -40), int(y)), (ctypes.c_bool, None, ctypes.c_void_p)
        launch(ok(cu.cuModuleGetFunction(module, b"draw")), arguments, blocks=1, threads=COUNT)
        assert_array_equal(download(y), 37 - RAMP / 2)

    def test_occupancy(self):
        limit = ok(cu.cuFuncGetAttribute(cu.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, saxpy))
        self.assertEqual(limit, 1024)
        blocks, threads = ok(cu.cuOccupancyMaxPotentialBlockSize(saxpy, 0, 0, 0))
        self.assertTrue(blocks > 0 and 0 < threads <= limit and threads % 32 == 0)
        self.assertGreater(ok(cu.cuOccupancyMaxActiveBlocksPerMultiprocessor(saxpy, threads, 0)), 0)
        too_large = cu.cuLaunchKernel(saxpy, 1, 1, 1, limit + 1, 1, 1, 0, 0, saxpy_arguments(0, 0, 0), 0)
        self.assertEqual(too_large, (Result.CUDA_ERROR_INVALID_VALUE,))


class Memory(unittest.TestCase):
    def test_set_and_copy(self):
        x, y = upload(RAMP), upload(RAMP)
        for fill, dtype in (cu.cuMemsetD8, np.uint8), (cu.cuMemsetD16, np.uint16), (cu.cuMemsetD32, np.uint32):
            count = SIZE // dtype().nbytes
            ok(fill(x, 0x7B, count))
            ok(cu.cuMemcpyDtoD(y, x, SIZE))
            assert_array_equal(download(y, dtype, count), 0x7B)
        ok(cu.cuMemFree(x))
        ok(cu.cuMemFree(y))

    def test_mapped_and_managed(self):
        host = ok(cu.cuMemHostAlloc(SIZE, cu.CU_MEMHOSTALLOC_DEVICEMAP))
        managed = ok(cu.cuMemAllocManaged(SIZE, cu.CUmemAttach_flags.CU_MEM_ATTACH_GLOBAL))
        floats_at(host)[:], floats_at(managed)[:] = RAMP, 1
        launch(saxpy, saxpy_arguments(2, ok(cu.cuMemHostGetDevicePointer(host, 0)), managed))
        ok(cu.cuCtxSynchronize())
        assert_array_equal(floats_at(managed), 2 * RAMP + 1)
        ok(cu.cuMemFreeHost(host))
        ok(cu.cuMemFree(managed))

    def test_pointer_attributes(self):
        kind = cu.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE
        self.assertEqual(ok(cu.cuPointerGetAttribute(kind, upload(RAMP))), cu.CUmemorytype.CU_MEMORYTYPE_DEVICE)
        pinned = ok(cu.cuMemAllocHost(SIZE))
        self.assertEqual(ok(cu.cuPointerGetAttribute(kind, pinned)), cu.CUmemorytype.CU_MEMORYTYPE_HOST)


class Streams(unittest.TestCase):
    def test_an_event_orders_two_streams(self):
        first, second = (ok(cu.cuStreamCreate(cu.CUstream_flags.CU_STREAM_NON_BLOCKING)) for _ in range(2))
        start, stop = (ok(cu.cuEventCreate(0)) for _ in range(2))
        y, result = upload(RAMP), np.zeros_like(RAMP)
        x = ok(cu.cuMemAllocAsync(SIZE, first))
        ok(cu.cuEventRecord(start, first))
        ok(cu.cuMemcpyHtoDAsync(x, RAMP, SIZE, first))
        launch(saxpy, saxpy_arguments(2, x, y), first)
        ok(cu.cuEventRecord(stop, first))
        ok(cu.cuStreamWaitEvent(second, stop, 0))
        launch(saxpy, saxpy_arguments(2, y, x), second)
        ok(cu.cuMemcpyDtoHAsync(result, x, SIZE, second))
        ok(cu.cuMemFreeAsync(x, second))
        ok(cu.cuStreamSynchronize(second))
        assert_array_equal(result, 7 * RAMP)
        ok(cu.cuStreamQuery(second))
        ok(cu.cuEventQuery(stop))
        self.assertGreater(ok(cu.cuEventElapsedTime(start, stop)), 0)
        for event, stream in (start, first), (stop, second):
            ok(cu.cuEventDestroy(event))
            ok(cu.cuStreamDestroy(stream))

    def test_only_the_per_thread_default_stream_can_be_captured(self):
        status = cu.cuStreamBeginCapture(0, cu.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED)[0]
        if "CUDA_PYTHON_CUDA_PER_THREAD_DEFAULT_STREAM" in os.environ:
            self.assertEqual(status, Result.CUDA_SUCCESS)
            ok(cu.cuGraphDestroy(ok(cu.cuStreamEndCapture(cu.CU_STREAM_PER_THREAD))))
        else:
            self.assertEqual(status, Result.CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED)


class Graphs(unittest.TestCase):
    def test_capture(self):
        x, y, stream = upload(RAMP), upload(RAMP), ok(cu.cuStreamCreate(0))
        ok(cu.cuStreamBeginCapture(stream, cu.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL))
        launch(saxpy, saxpy_arguments(1, x, y), stream)
        ok(cu.cuMemcpyDtoDAsync(x, y, SIZE, stream))
        graph = ok(cu.cuStreamEndCapture(stream))
        assert_array_equal(download(y), RAMP)
        self.assertEqual(ok(cu.cuGraphGetNodes(graph))[1], 2)
        executable = ok(cu.cuGraphInstantiate(graph, 0))
        for _ in range(3):
            ok(cu.cuGraphLaunch(executable, stream))
        ok(cu.cuStreamSynchronize(stream))
        assert_array_equal(download(y), 8 * RAMP)
        ok(cu.cuGraphExecDestroy(executable))
        ok(cu.cuGraphDestroy(graph))

    def test_nodes_and_update(self):
        x, y, result = upload(RAMP), upload(RAMP), ok(cu.cuMemAllocHost(SIZE))
        fill = cu.CUDA_MEMSET_NODE_PARAMS()
        fill.dst, fill.value, fill.elementSize, fill.width, fill.height = y, 0x3F800000, 4, COUNT, 1
        kernel = cu.CUDA_KERNEL_NODE_PARAMS()
        kernel.func, kernel.kernelParams = saxpy, saxpy_arguments(2, x, y)
        kernel.gridDimX, kernel.gridDimY, kernel.gridDimZ = 4, 1, 1
        kernel.blockDimX, kernel.blockDimY, kernel.blockDimZ = 64, 1, 1
        copy = cu.CUDA_MEMCPY3D()
        copy.srcMemoryType, copy.srcDevice = cu.CUmemorytype.CU_MEMORYTYPE_DEVICE, y
        copy.dstMemoryType, copy.dstHost = cu.CUmemorytype.CU_MEMORYTYPE_HOST, result
        copy.WidthInBytes, copy.Height, copy.Depth = SIZE, 1, 1

        graph = ok(cu.cuGraphCreate(0))
        filled = ok(cu.cuGraphAddMemsetNode(graph, None, 0, fill, context))
        computed = ok(cu.cuGraphAddKernelNode(graph, [filled], 1, kernel))
        ok(cu.cuGraphAddMemcpyNode(graph, [computed], 1, copy, context))
        executable = ok(cu.cuGraphInstantiate(graph, 0))
        for factor in 2, 3:
            ok(cu.cuGraphLaunch(executable, 0))
            ok(cu.cuStreamSynchronize(0))
            assert_array_equal(floats_at(result), factor * RAMP + 1)
            kernel.kernelParams = saxpy_arguments(factor + 1, x, y)
            ok(cu.cuGraphExecKernelNodeSetParams(executable, computed, kernel))


if __name__ == "__main__":
    unittest.main()
