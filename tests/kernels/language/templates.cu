// Each instance exists only because a name expression asks for it.
//@ buffer ints i32 = 1 2 3
//@ buffer doubles f64 = 0.5 1.5 2.5
//@ launch math::apply<int, math::Times<3>><<<1, 3>>>(ints)
//@ launch math::apply<double, math::Times<-2>><<<1, 3>>>(doubles)
//@ launch add_all<1, 20, 300><<<1, 3>>>(ints)
//@ expect ints = 324 327 330
//@ expect doubles = -1 -3 -5
namespace math {
template <int Factor> struct Times {
    template <class T> __device__ T operator()(T value) const { return value * Factor; }
};

template <class T, class Operation> __global__ void apply(T* data) { data[threadIdx.x] = Operation{}(data[threadIdx.x]); }
}

template <int... Terms> __global__ void add_all(int* data) { data[threadIdx.x] += (Terms + ...); }
