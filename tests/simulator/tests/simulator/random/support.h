// What random programs call. Everything here is defined for all inputs, so the host and the GPU must agree.
typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long i64;
typedef unsigned long u64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
#define INLINE static inline __attribute__((always_inline))
#define VECTOR(T) T __attribute__((ext_vector_type(2)))

INLINE u64 mix(u64 a, u64 b) {
    a = (a ^ b) * 0x9e3779b97f4a7c15;
    return a ^ a >> 29;
}

#define COMMON(T)                                                                           \
    INLINE T packed_##T(T a, T b, T c) {                                                    \
        VECTOR(T) v = (VECTOR(T)){a, b} * (VECTOR(T)){c, a} - (VECTOR(T)){c, b};            \
        v += v.yx * (VECTOR(T)){3, 2};                                                      \
        return v.x - v.y;                                                                   \
    }

// Bytes are swapped in 32 bits, because LLVM 22 miscompiles the 64-bit swap for gfx1100 at -O0.
#define INTEGER(T, U, BITS)                                                                 \
    COMMON(T)                                                                               \
    INLINE u64 bits_##T(T a) { return a; }                                                  \
    INLINE T make_##T(u64 a) { return (T)a >> (a >> 62 ? 0 : (a >> 56) % BITS); }           \
    INLINE T div_##T(T a, T b) { return b == 0 || b == (T)-1 ? a : a / b; }                 \
    INLINE T rem_##T(T a, T b) { return b == 0 || b == (T)-1 ? a : a % b; }                 \
    INLINE T shl_##T(T a, T b) { return (U)a << (b & BITS - 1); }                           \
    INLINE T shr_##T(T a, T b) { return a >> (b & BITS - 1); }                              \
    INLINE T rotate_##T(T a, T b) { return __builtin_rotateleft##BITS(a, b); }              \
    INLINE T min_##T(T a, T b) { return a < b ? a : b; }                                    \
    INLINE T max_##T(T a, T b) { return a > b ? a : b; }                                    \
    INLINE T addsat_##T(T a, T b) { return __builtin_elementwise_add_sat(a, b); }           \
    INLINE T subsat_##T(T a, T b) { return __builtin_elementwise_sub_sat(a, b); }           \
    INLINE T high_##T(T a, T b) { return (unsigned __int128)a * b >> BITS; }                \
    INLINE T clz_##T(T a) { return __builtin_clzg((U)a, BITS); }                            \
    INLINE T ctz_##T(T a) { return __builtin_ctzg((U)a, BITS); }                            \
    INLINE T count_##T(T a) { return __builtin_popcountg((U)a); }                           \
    INLINE T reverse_##T(T a) { return __builtin_bitreverse##BITS(a); }                     \
    INLINE T swap_##T(T a) { return __builtin_bswap32(a) >> (64 - BITS) % 32; }             \
    INLINE T abs_##T(T a) { return a < 0 ? -a : a; }                                        \
    INLINE T mad_##T(T a, T b, T c) { return a * b + c; }                                   \
    INLINE T clamp_##T(T a, T b, T c) { return min_##T(max_##T(a, b), c); }

INTEGER(i8, u8, 8) INTEGER(u8, u8, 8) INTEGER(i16, u16, 16) INTEGER(u16, u16, 16)
INTEGER(i32, u32, 32) INTEGER(u32, u32, 32) INTEGER(i64, u64, 64) INTEGER(u64, u64, 64)

// The host has no half-precision ldexp or frexp, and would round such an FMA twice.
#ifdef __AMDGPU__
#define WIDE_f16 f16
#else
#define WIDE_f16 f64
#define __builtin_ldexpf16 __builtin_ldexp
#define __builtin_frexpf16 __builtin_frexp
#endif

// The sign and payload of a NaN, and the sign of the smaller of two zeros, are not defined, so none may show.
#define FLOAT(T, U, WIDE, SUFFIX)                                                           \
    COMMON(T)                                                                               \
    INLINE u64 bits_##T(T a) { return a != a ? 1 : (union { T f; U u; }){a}.u; }            \
    INLINE T make_##T(u64 a) {                                                              \
        T any = (union { U u; T f; }){a}.f;                                                 \
        return a >> 63 && any == any ? any : (T)(i16)a / 64;                                \
    }                                                                                       \
    INLINE T div_##T(T a, T b) { return a / b; }                                            \
    INLINE T min_##T(T a, T b) { return __builtin_elementwise_min(a, b) + 0; }              \
    INLINE T max_##T(T a, T b) { return __builtin_elementwise_max(a, b) + 0; }              \
    INLINE T copysign_##T(T a, T b) { return b != b ? a : __builtin_elementwise_copysign(a, b); } \
    INLINE T abs_##T(T a) { return __builtin_elementwise_abs(a); }                          \
    INLINE T sqrt_##T(T a) { return __builtin_elementwise_sqrt(a); }                        \
    INLINE T floor_##T(T a) { return __builtin_elementwise_floor(a); }                      \
    INLINE T ceil_##T(T a) { return __builtin_elementwise_ceil(a); }                        \
    INLINE T trunc_##T(T a) { return __builtin_elementwise_trunc(a); }                      \
    INLINE T rint_##T(T a) { return __builtin_elementwise_rint(a); }                        \
    INLINE T round_##T(T a) { return __builtin_elementwise_round(a); }                      \
    INLINE T unit_##T(T a) { return min_##T(max_##T(a, 0), 1); }                            \
    INLINE T classify_##T(T a) { return __builtin_isnormal(a) + 2 * !!__builtin_isinf(a); } \
    INLINE T ldexp_##T(T a, T b) { return __builtin_ldexp##SUFFIX(a, (i8)bits_##T(b)); }    \
    INLINE T frexp_##T(T a) {                                                               \
        int exponent;                                                                       \
        T fraction = __builtin_frexp##SUFFIX(a, &exponent);                                 \
        return __builtin_isfinite(a) ? fraction + exponent : a;                             \
    }                                                                                       \
    INLINE T mad_##T(T a, T b, T c) { return __builtin_elementwise_fma((WIDE)a, (WIDE)b, (WIDE)c); } \
    INLINE T clamp_##T(T a, T b, T c) { return min_##T(max_##T(a, b), c); }

FLOAT(f16, u16, WIDE_f16, f16) FLOAT(f32, u32, f32, f) FLOAT(f64, u64, f64, )

// Converts a float to an integer type that holds the values from `low` to below `high`.
#define TRUNCATE(T, value, low, high) ({ __auto_type v_ = value; v_ >= low && v_ < high ? (T)v_ : (T)7; })

// Each program has two phases. The second reads what all threads of the block left in the first.
#define THREADS 80
#define BLOCKS 2
#ifdef __AMDGPU__
#define PROGRAM(name, first, second)                                          \
    KERNEL(name) {                                                            \
        SHARED u64 shared[THREADS];                                           \
        u32 index = BLOCK * THREADS + THREAD;                                 \
        u64 uniform = data[BLOCKS * THREADS];                                 \
        u64 own = first(data[index], uniform, (u64 *)data + BLOCKS * THREADS); \
        shared[THREAD] = own;                                                 \
        BARRIER();                                                            \
        data[index] = mix(own, second(own, uniform, (u64 *)shared));          \
    }
#else
#define PROGRAM(name, first, second)                                          \
    void name(u64 *data) {                                                    \
        u64 shared[THREADS], *table = data + BLOCKS * THREADS;                \
        for (u64 *own = data; own < table; own += THREADS) {                  \
            for (int t = 0; t < THREADS; t++) shared[t] = first(own[t], *table, table); \
            for (int t = 0; t < THREADS; t++) own[t] = mix(shared[t], second(shared[t], *table, shared)); \
        }                                                                     \
    }
#endif
