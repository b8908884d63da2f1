"""cuda.core's Linker, on the back end that LINKER_BACKEND names."""

import os
import unittest
import warnings

import numpy as np
from cuda import core
from cuda.bindings._internal import nvjitlink
from numpy.testing import assert_array_equal

BACKEND = os.environ["LINKER_BACKEND"]
if BACKEND == "driver":
    # cuda.core warns and falls back to cuLink* where nvJitLink lacks a function.
    nvjitlink._inspect_function_pointer = lambda name: 0
    warnings.filterwarnings("ignore", ".*nvJitLink")

CALLER = """
__device__ float scale(float);
extern __device__ float offset;
extern "C" __global__ void apply(float* x) { x[threadIdx.x] = scale(x[threadIdx.x]) + offset; }
"""
CALLEE = "__device__ float offset = 5; __device__ float scale(float x) { return 3 * x; }"
RAMP = np.arange(64, dtype=np.float32)

device = core.Device()
device.set_current()
stream = device.create_stream()
ARCH = f"sm_{device.arch}"


def unit(source, kind):
    how = {"link_time_optimization": True} if kind == "ltoir" else {"relocatable_device_code": True}
    return core.Program(source, code_type="c++", options=core.ProgramOptions(arch=ARCH, **how)).compile(kind)


def linker(kind, **options):
    return core.Linker(unit(CALLER, kind), unit(CALLEE, kind), options=core.LinkerOptions(arch=ARCH, **options))


def check(code):
    buffer = core.LegacyPinnedMemoryResource().allocate(RAMP.nbytes)
    view = np.from_dlpack(buffer).view(np.float32)
    view[:] = RAMP
    core.launch(stream, core.LaunchConfig(grid=1, block=RAMP.size), code.get_kernel("apply"), buffer)
    stream.sync()
    assert_array_equal(view, 3 * RAMP + 5)


class Linking(unittest.TestCase):
    def test_backend(self):
        self.assertEqual(core.Linker.which_backend(), BACKEND)

    def test_kinds_of_input(self):
        for kind in "ptx", "cubin":
            check(linker(kind).link("cubin"))

    def test_options(self):
        linking = linker("ptx", max_register_count=64, verbose=True, lineinfo=True, optimization_level=3)
        check(linking.link("cubin"))
        self.assertIn("apply", linking.get_info_log())
        self.assertEqual(linking.get_error_log(), "")

    def test_undefined_symbol(self):
        with self.assertRaisesRegex(Exception, "scale"):
            core.Linker(unit(CALLER, "ptx"), options=core.LinkerOptions(arch=ARCH)).link("cubin")

    if BACKEND == "nvJitLink":

        def test_link_time_optimisation(self):
            check(linker("ltoir", link_time_optimization=True, ftz=True, fma=False).link("cubin"))
            check(linker("ltoir", link_time_optimization=True, ptx=True).link("ptx"))


if __name__ == "__main__":
    unittest.main()
