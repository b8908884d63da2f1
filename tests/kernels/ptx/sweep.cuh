// Runs instructions on all pairs of 32 edge values. Each ROW writes the next row of `raw`; `digest` then folds a row's
// 1024 results into 4 numbers, to keep the recorded data small. To see single results, record `expect raw`.
typedef unsigned long long u64;

__device__ const u64 integers[32] = {
    0, 1, 2, 7, 8, 15, 16, 31, 32, 33, 63, 64, 65, 255, 256, 0x7fff, 0x8000, 0xffff, 0x800000, 0x1000001, 0x7fffffff,
    0x80000000, 0xffffffff, 0x100000005, 0x807f01fe7f80ff01, 0x0123456789abcdef, 0xfedcba9876543210, 0x0020000020000001,
    0x7fffffffffffffff, 0x8000000000000000, ~2ull, ~0ull};
__device__ const unsigned short halves[32] = {
    0, 0x8000, 1, 0x8001, 0x3ff, 0x83ff, 0x400, 0x8401, 0x1000, 0x1400, 0x1a00, 0x3555, 0x3800, 0xb800, 0x3bff, 0x3c00,
    0xbc00, 0x3c01, 0x3e00, 0xc100, 0x4300, 0x57f8, 0xd808, 0x5f00, 0x5f40, 0x7b00, 0x7bff, 0xfbff, 0x7c00, 0xfc00,
    0x7e00, 0xfd01};
__device__ const unsigned short bfloats[32] = {
    0, 0x8000, 1, 0x8001, 0x7f, 0x807f, 0x80, 0x8081, 0x1fc1, 0x3380, 0x3b80, 0x3eab, 0x3f00, 0xbf00, 0x3f7f, 0x3f80,
    0xbf80, 0x3f81, 0x3fc0, 0xc020, 0x4060, 0x42ff, 0xc301, 0x4780, 0x4f00, 0xdf01, 0x7f7f, 0xff7f, 0x7f80, 0xff80,
    0x7fc0, 0xff81};
__device__ const unsigned floats[32] = {
    0, 0x80000000, 1, 0x80018000, 0x7fffff, 0x800000, 0x80c00001, 0x1f800001, 0x33000000, 0xb3800001, 0x387fe000,
    0x3b400000, 0x3eaaaaab, 0x3f000000, 0x3f800000, 0xbf800000, 0x3f800001, 0x3f801000, 0xbf818000, 0x3fc00000,
    0xc0200000, 0x43e80000, 0x477ff000, 0x4f000000, 0xcf000001, 0x5f800000, 0x7f7fffff, 0xff7fffff, 0x7f800000,
    0xff800000, 0x7fc00000, 0xff800001};
__device__ const u64 doubles[32] = {
    0, 1ull << 63, 1, 0x800fffffffffffff, 0x0010000000000000, 0x1ff0000000000001, 0x3690000000000001,
    0xb7f5555555555555, 0x3ca0000000000000, 0xbe60000000000001, 0x3fd5555555555555, 0x3fe0000000000000,
    0x3fefffffffffffff, 0x3ff0000000000000, 0xbff0000000000000, 0x3ff0000000000001, 0x3ff0020000000001,
    0xbff0100000000001, 0x3ff0000010000000, 0x3ff8000000000000, 0xc004000000000000, 0x4008000000000000,
    0x40effe0000000000, 0x41dfffffffe00000, 0xc3e0000000000001, 0x47effffff0000000, 0x5ff0000000000003,
    0x7fefffffffffffff, 0xffefffffffffffff, 0x7ff0000000000000, 0xfff0000000000000, 0x7ff8000000000000};

// The kinds of operand. As results, the float kinds take all NaNs for one, since PTX leaves their bits open.
template <class T> struct Integer {
    typedef T Bits;
    __device__ static T at(int i) { return T(integers[i]); }
    __device__ static u64 result(T x) { return x; }
};
#define FLOAT_KIND(Name, T, table, infinity)                                          \
    struct Name {                                                                     \
        typedef T Bits;                                                               \
        __device__ static T at(int i) { return table[i]; }                            \
        __device__ static u64 result(T x) { return Bits(x << 1) > Bits(infinity << 1) ? Bits(~0ull) : x; } \
    };
template <class Lane> struct Pair {
    typedef unsigned Bits;
    __device__ static unsigned at(int i) { return Lane::at(i) | unsigned(Lane::at(i * 7 % 32)) << 16; }
    __device__ static u64 result(unsigned x) { return Lane::result(x) | Lane::result(x >> 16) << 16; }
};
typedef Integer<unsigned short> I16;
typedef Integer<unsigned> I32;
typedef Integer<u64> I64;
FLOAT_KIND(H, unsigned short, halves, 0x7c00u)
FLOAT_KIND(B, unsigned short, bfloats, 0x7f80u)
FLOAT_KIND(F, unsigned, floats, 0x7f800000u)
FLOAT_KIND(D, u64, doubles, 0x7ff0000000000000ull)
typedef Pair<H> H2;
typedef Pair<B> B2;
#define IN_I16 "h"
#define IN_H "h"
#define IN_B "h"
#define IN_I32 "r"
#define IN_H2 "r"
#define IN_B2 "r"
#define IN_F "r"
#define IN_I64 "l"
#define IN_D "l"

// %0 is the result, %1 to %3 are operands of the kind `From`, and %4 and %5 are 32-bit integers.
#define ROW(To, From, text)                                                                                       \
    {                                                                                                             \
        To::Bits d;                                                                                               \
        asm("{" text "}" : "=" IN_##To(d) : IN_##From(From::at(i)), IN_##From(From::at(j)), IN_##From(From::at(k)), \
            "r"(I32::at(j)), "r"(I32::at(k)));                                                                    \
        *raw = To::result(d);                                                                                     \
        raw += 1024;                                                                                              \
    }
#define BEGIN_SWEEP                                                                  \
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;                        \
    const int i = thread / 32, j = thread % 32, k = (i * 5 + j * 3 + i / 8) % 32;    \
    raw += thread;
#define ROW1(To, From, name) ROW(To, From, name " %0, %1;")
#define ROW2(To, From, name) ROW(To, From, name " %0, %1, %2;")
#define ROW3(To, From, name) ROW(To, From, name " %0, %1, %2, %3;")

__global__ void digest(const u64* raw, unsigned* digests, int count) {
    int part = blockIdx.x * blockDim.x + threadIdx.x;
    if (part >= count) return;
    u64 hash = 0;
    for (int i = 0; i < 256; i++) {
        hash = (hash ^ raw[part * 256 + i]) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    digests[part] = hash;
}
