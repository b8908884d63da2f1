// The vector types, their make_ functions, and the built-in variables.

#define __REDRTC_MAKE(name, ...) __REDRTC_CXX name make_##name(__VA_ARGS__)

#define __REDRTC_VECTOR4(name, T, alignment)                                                                           \
  struct __align__(alignment) name {                                                                                   \
    T x, y, z, w;                                                                                                      \
  };                                                                                                                   \
  typedef struct name name;                                                                                            \
  __REDRTC_MAKE(name, T x, T y, T z, T w) {                                                                            \
    name vector = {x, y, z, w};                                                                                        \
    return vector;                                                                                                     \
  }

#define __REDRTC_VECTORS(name, T)                                                                                      \
  struct name##1 { T x; };                                                                                             \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                                                 \
  struct name##3 { T x, y, z; };                                                                                       \
  typedef struct name##1 name##1;                                                                                      \
  typedef struct name##2 name##2;                                                                                      \
  typedef struct name##3 name##3;                                                                                      \
  __REDRTC_MAKE(name##1, T x) {                                                                                        \
    name##1 vector = {x};                                                                                              \
    return vector;                                                                                                     \
  }                                                                                                                    \
  __REDRTC_MAKE(name##2, T x, T y) {                                                                                   \
    name##2 vector = {x, y};                                                                                           \
    return vector;                                                                                                     \
  }                                                                                                                    \
  __REDRTC_MAKE(name##3, T x, T y, T z) {                                                                              \
    name##3 vector = {x, y, z};                                                                                        \
    return vector;                                                                                                     \
  }                                                                                                                    \
  __REDRTC_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#if __CUDACC_VER_MAJOR__ >= 13
#define __REDRTC_WIDE_VECTORS(name, T)                                                                                 \
  __REDRTC_VECTORS(name, T) __REDRTC_VECTOR4(name##4_16a, T, 16) __REDRTC_VECTOR4(name##4_32a, T, 32)
#else
#define __REDRTC_WIDE_VECTORS __REDRTC_VECTORS
#endif

__REDRTC_VECTORS(char, signed char)
__REDRTC_VECTORS(uchar, unsigned char)
__REDRTC_VECTORS(short, short)
__REDRTC_VECTORS(ushort, unsigned short)
__REDRTC_VECTORS(int, int)
__REDRTC_VECTORS(uint, unsigned)
__REDRTC_VECTORS(float, float)
__REDRTC_WIDE_VECTORS(long, long)
__REDRTC_WIDE_VECTORS(ulong, unsigned long)
__REDRTC_WIDE_VECTORS(longlong, long long)
__REDRTC_WIDE_VECTORS(ulonglong, unsigned long long)
__REDRTC_WIDE_VECTORS(double, double)

#undef __REDRTC_MAKE
#undef __REDRTC_VECTOR4
#undef __REDRTC_VECTORS
#undef __REDRTC_WIDE_VECTORS

#if __cplusplus >= 201103L
#define __REDRTC_CONSTEXPR constexpr
#else
#define __REDRTC_CONSTEXPR
#endif

struct dim3 {
  unsigned x, y, z;
  __REDRTC_CONSTEXPR dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  __REDRTC_CONSTEXPR dim3(uint3 vector) : x(vector.x), y(vector.y), z(vector.z) {}
  __REDRTC_CONSTEXPR operator uint3() const { return (uint3){x, y, z}; }
};
typedef struct dim3 dim3;

#undef __REDRTC_CONSTEXPR

// bridge/finish.cpp turns their uses into reads of the special registers.
extern "C" {
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
}
const int warpSize = 32;
