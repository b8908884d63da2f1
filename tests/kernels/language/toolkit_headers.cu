// NVIDIA's headers, each included twice, on a machine that need not have C++ headers.
//@ options -I${CUDA_INCLUDE}
//@ buffer out i32[3]
//@ launch traits<<<1, 1>>>(out)
//@ expect out = 1 0 5
#include <cuda/std/type_traits>
#include <cuda_runtime.h>
#include <vector_types.h>

#include <cuda_runtime.h>
#include <vector_types.h>

__global__ void traits(int* out) {
    out[0] = cuda::std::is_same<cuda::std::make_signed_t<unsigned>, int>::value;
    out[1] = cuda::std::is_integral<float2>::value;
    out[2] = make_int2(4, 5).y;
}
