// libcu++: type traits, tuple and complex.
//@ options -I${CUDA_INCLUDE}
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>

#include "numbers.cuh"

namespace lib = cuda::std;

struct Base {
    __device__ virtual int size() const { return 1; }
};
struct Derived final : Base {};
enum class Small : unsigned char {};

static_assert(lib::is_same_v<lib::common_type_t<char, long, float>, float>);
static_assert(lib::is_same_v<lib::decay_t<const int (&)[3]>, const int*>);
static_assert(lib::is_same_v<lib::underlying_type_t<Small>, lib::make_unsigned_t<char>>);
static_assert(lib::is_base_of_v<Base, Derived> && lib::is_polymorphic_v<Base> && lib::is_final_v<Derived>);
static_assert(lib::is_convertible_v<Derived*, Base*> && !lib::is_convertible_v<Small, int>);
static_assert(lib::is_trivially_copyable_v<float4> && lib::alignment_of_v<float4> == 16);
static_assert(lib::is_invocable_r_v<long, decltype(&Base::size), Derived&>);
static_assert(lib::numeric_limits<float>::max() == 3.40282347e38f && lib::is_signed_v<char>);

struct Sum {
    template <class... Parts> __device__ double operator()(Parts... parts) const { return (parts + ...); }
};

//@ buffer items i32[7]
//@ launch tuples<<<1, 1>>>(items, i32:5)
//@ expect items = 7 5 24 4 1 0 9
__global__ void tuples(int* items, int five) {
    auto pair = lib::make_tuple(five, 7.5);
    lib::tie(items[1], items[0]) = pair;
    auto all = lib::tuple_cat(pair, lib::tuple<char, long>(3, 9));
    items[2] = lib::apply(Sum(), all);
    items[3] = lib::tuple_size_v<decltype(all)>;
    items[4] = pair < lib::make_tuple(5, 8.0);
    items[5] = pair == lib::make_tuple(5, 7.0);
    items[6] = lib::get<long>(all);
}

// The expected values are those of Python's cmath. A part near zero keeps the error of the other part.
//@ buffer z f32 = 3 4  -1.5 0.25  -4 0  0.5 -0.75
//@ buffer floats f32[product quotient polar sqrt exp log sin tanh][#z]
//@ buffer doubles f64[quotient sqrt pow acos][#z]
//@ launch complexes<<<1, #z/2>>>(z, floats, doubles)
//@ expect floats[product] ulps=8 abs=5e-7 = 10 5  -2.75 2  -8 4  0.25 -2
//@ expect floats[quotient] ulps=8 abs=5e-7 = 0.08 -0.44  -1.40540541 0.432432432  -0.5 0.25  2.15384615 1.23076923
//@ expect floats[polar] ulps=8 abs=5e-7 = 5 0.927295218  1.52069063 2.97644398  4 3.14159265  0.901387819
//@   -0.982793723
//@ expect floats[sqrt] ulps=8 abs=5e-7 = 2 1  0.101711928 1.22896107  0 2  0.837074614 -0.447988738
//@ expect floats[exp] ulps=8 abs=5e-7 = -13.1287831 -15.2007845  0.216193584 0.055203285  0.0183156389 0  1.206351
//@   -1.12383232
//@ expect floats[log] ulps=8 abs=5e-7 = 1.60943791 0.927295218  0.419164595 2.97644398  1.38629436 3.14159265
//@   -0.103819682 -0.982793723
//@ expect floats[sin] ulps=8 abs=5e-7 = 3.85373804 -27.0168133  -1.0288294 0.0178690884  0.756802495 -0  0.620704231
//@   -0.721650824
//@ expect floats[tanh] ulps=8 abs=5e-7 = 1.00070954 0.00490825807  -0.915271913 0.0438021769  -0.9993293 0
//@   0.728211801 -0.618096395
//@ expect doubles[quotient] ulps=8 abs=1e-15 = 0.12 -0.16  -0.64864864864864857 -0.1081081081081081  -0.25 -0
//@   0.61538461538461542 0.92307692307692313
//@ expect doubles[sqrt] ulps=8 abs=1e-15 = 2 1  0.10171192794985977 1.2289610719169575  0 2  0.83707461401777006
//@   -0.44798873806491907
//@ expect doubles[pow] ulps=8 abs=1e-15 = 2.5671326307281972 2.1424681896703794  -0.84126424077107942
//@   1.0805247256329535  -2 2.0000000000000004  0.68495853294673126 -0.62178970592664407
//@ expect doubles[acos] ulps=8 abs=1e-15 = 0.93681246115571981 -2.3055090312434769  2.9254219373412549
//@   -0.9937304660372428  3.1415926535897931 -2.0634370688955608  1.1725184532565882 0.7433204263252785
__global__ void complexes(const lib::complex<float>* zs, lib::complex<float>* floats, lib::complex<double>* doubles) {
    lib::complex<float> z = zs[threadIdx.x], w(2, -1);
    Column<lib::complex<float>> out(floats);
    out(z * w, w / z, lib::complex<float>(abs(z), arg(z)), sqrt(z), exp(z), log(z), sin(z), tanh(z));
    lib::complex<double> wide = z;
    Column<lib::complex<double>> wide_out(doubles);
    wide_out(1.0 / wide, sqrt(wide), pow(wide, 0.75), acos(wide));
}

// What Annex G of the C standard says of infinities and NaN.
//@ buffer special f32[4][2]
//@ launch infinities<<<1, 1>>>(special, f32:inf, f32:nan)
//@ expect special nan = inf inf  inf -inf  0 0  inf nan
__global__ void infinities(lib::complex<float>* out, float infinity, float nan) {
    using Complex = lib::complex<float>;
    out[0] = sqrt(Complex(nan, infinity));
    out[1] = Complex(infinity, nan) * Complex(2, -1);
    out[2] = Complex(2, 1) / Complex(infinity, 0);
    out[3] = log(Complex(infinity, nan));
}
