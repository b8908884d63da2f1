// NVRTC 13.0 takes the generic lambda only with -default-device; 13.5 takes it without.
//@ options@amd
//@ options -default-device -G
//@ options -default-device -std=c++20
//@ buffer out i32[by_value by_reference generic counter][4]
//@ launch lambdas<<<1, 4>>>(out, i32:10)
//@ expect out = 10..14  0..8:2  0 1 4 9  3..7
template <class F> __device__ void repeat(int times, F f) {
    for (int i = 0; i < times; i++) f();
}

__global__ void lambdas(int* out, int base) {
    int t = threadIdx.x, total = 0;
    auto store = [&](int row, int value) { out[row * 4 + t] = value; };
    store(0, [=] { return base + t; }());
    repeat(t, [&total] { total += 2; });
    store(1, total);
    auto square = [](auto x) { return x * x; };
    store(2, square(t * 0.5f) * square(2));
    auto next = [count = t]() mutable { return ++count; };
    next(), next();
    store(3, next());
}
