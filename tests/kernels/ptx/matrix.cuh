// What the tests of matrix instructions share. Each instruction fills one row with a checksum for each of 64 threads.

#define D1 "{%0}"
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define B8 "{%16, %17, %18, %19, %20, %21, %22, %23}"
#define C2 "{%24, %25}"
#define C4 "{%24, %25, %26, %27}"
#define C8 "{%24, %25, %26, %27, %28, %29, %30, %31}"
#define EIGHT(c, v) c(v[0]), c(v[1]), c(v[2]), c(v[3]), c(v[4]), c(v[5]), c(v[6]), c(v[7])

typedef unsigned long long u64;

__device__ inline unsigned mix(unsigned x) {
    x *= 0x9e3779b1;
    return (x ^ x >> 15) * 0x85ebca6b;
}

// A register is `base` plus random bits under `mask`. The floats are ±1, ±1.5, ±2 and ±3, so every sum is exact.
template <class T> struct Values {
    T base, mask;
    __device__ void fill(T (&registers)[8], unsigned seed) const {
        for (int i = 0; i < 8; i++) {
            unsigned random = mix(threadIdx.x * 32 + seed * 8 + i);
            registers[i] = base + (T(u64(random) << 32 | random) & mask);
        }
    }
};
#define F16 (Values<unsigned>{0x3c003c00, 0x86008600})
#define BF16 (Values<unsigned>{0x3f803f80, 0x80c080c0})
#define TF32 (Values<unsigned>{0x3f800000, 0x80c01fff}) // The low 13 bits must be ignored.
#define F32 (Values<unsigned>{0x3f800000, 0x80c00000})
#define F64 (Values<u64>{0x3ff0000000000000, 0x8018000000000000})
#define INEXACT_F64 (Values<u64>{0x3ff0000000000000, 0x801fffffffffffff})
#define E4M3 (Values<unsigned>{0x38383838, 0x8c8c8c8c})
#define E5M2 (Values<unsigned>{0x3c3c3c3c, 0x86868686})
#define ANY (Values<unsigned>{0, 0xffffffff})
#define NEAR_LIMITS (Values<unsigned>{0x7fffff00, 0x1ff})

template <class T> __device__ void report(unsigned short*& out, const T* registers, int count) {
    unsigned sum = 0;
    for (int i = 0; i < count; i++) sum = mix(sum + unsigned(registers[i])) + unsigned(u64(registers[i]) >> 32);
    out[threadIdx.x] = mix(sum) >> 16;
    out += 64;
#ifdef MAY_LEAVE
    // No thread does. But if a lane may be missing, gfx9 takes other instructions.
    if (sum == 0x12345678) asm volatile("exit;");
#endif
}

#define PRODUCT_OF(T, constraint, instruction, nd, na, nb, nc, a_values, b_values, c_values) { \
    T d[8], a[8], b[8], c[8]; \
    a_values.fill(a, 0), b_values.fill(b, 1), c_values.fill(c, 2); \
    asm volatile(instruction " " D##nd ", " A##na ", " B##nb ", " C##nc ";" \
                 : EIGHT("=" constraint, d) : EIGHT(constraint, a), EIGHT(constraint, b), EIGHT(constraint, c)); \
    report(out, d, nd); \
}
#define MMA(form, ...) PRODUCT_OF(unsigned, "r", "mma.sync.aligned." form, __VA_ARGS__)
#define MMA_F64(form, ...) PRODUCT_OF(u64, "l", "mma.sync.aligned." form, __VA_ARGS__)
