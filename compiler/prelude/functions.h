// The built-in device functions, one header per family. mapping/builtins.toml and mapping/math.toml list them.
//
// NVRTC lets a program define any of them again, and programs do: `atomicAdd` for double, `max`, `__ldg`. So a math
// function is only declared here and bound after the front end, and a C++ function is a template that deduces nothing,
// which loses to the program's own function of the same signature.

namespace __redrtc {

template <bool, class _T> struct __enable_if {};
template <class _T> struct __enable_if<true, _T> { typedef _T __type; };

// The unsigned type of a size in bytes.
template <int> struct __bits;
template <> struct __bits<1> { typedef unsigned char __type; };
template <> struct __bits<2> { typedef unsigned short __type; };
template <> struct __bits<4> { typedef unsigned __type; };
template <> struct __bits<8> { typedef unsigned long long __type; };
template <> struct __bits<16> { typedef uint4 __type; };

// The value of --ftz, filled in when the program is linked.
extern "C" __device__ bool __redrtc_flushes_denormals();

} // namespace __redrtc

// A single-precision instruction, with `.ftz` between its two parts if the program flushes subnormals.
#define __REDRTC_FLUSHING_ASM(head, tail, ...) \
  if (__redrtc::__redrtc_flushes_denormals()) \
    __asm__(head ".ftz" tail : __VA_ARGS__); \
  else \
    __asm__(head tail : __VA_ARGS__)

#include "functions_math.h"
#include "functions_rounding.h"
#include "functions_integer.h"
#include "functions_simd.h"
#include "functions_warp.h"
#include "functions_control.h"
#include "functions_atomic.h"
#include "functions_memory.h"
#ifdef __REDRTC_MATRIX_FUNCTIONS
#undef __REDRTC_MATRIX_FUNCTIONS
#include "functions_matrix.h"
#endif
#include "functions_texture.h"

#undef __REDRTC_FLUSHING_ASM
