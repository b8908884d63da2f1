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

//@ buffer items i32[7]
//@ launch tuples<<<1, 1>>>(items, i32:5)
//@ expect items = 7 5 24 4 1 0 9
__global__ void tuples(int* items, int five) {
    auto pair = lib::make_tuple(five, 7.5);
    lib::tie(items[1], items[0]) = pair;
    auto all = lib::tuple_cat(pair, lib::tuple<char, long>(3, 9));
    items[2] = lib::apply([](auto... parts) { return (parts + ...); }, all);
    items[3] = lib::tuple_size_v<decltype(all)>;
    items[4] = pair < lib::make_tuple(5, 8.0);
    items[5] = pair == lib::make_tuple(5, 7.0);
    items[6] = lib::get<long>(all);
}

//@ buffer z f32 = 3 4  -1.5 0.25  0 -0  -4 0  inf 1  nan 2  0.5 -0.75  1 inf
//@ buffer floats f32[product quotient polar sqrt exp log sin tanh][#z]
//@ buffer doubles f64[quotient sqrt pow acos][#z]
//@ launch complexes<<<1, #z/2>>>(z, floats, doubles)
//@ expect floats ulps=8
//@ expect doubles ulps=16
__global__ void complexes(const lib::complex<float>* zs, lib::complex<float>* floats, lib::complex<double>* doubles) {
    lib::complex<float> z = zs[threadIdx.x], w(2, -1);
    Column<lib::complex<float>> out(floats);
    out(z * w, w / z, lib::complex<float>(abs(z), arg(z)), sqrt(z), exp(z), log(z), sin(z), tanh(z));
    lib::complex<double> wide = z;
    Column<lib::complex<double>> wide_out(doubles);
    wide_out(1.0 / wide, sqrt(wide), pow(wide, 0.75), acos(wide));
}
