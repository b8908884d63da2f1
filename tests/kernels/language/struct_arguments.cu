// Structs by value: padding, a nested array indexed at run time, pointers, and a private copy that is changed.
//@ options
//@ options -G
//@ buffer in f32 = 0..8
//@ buffer out f64[4]
//@ launch gather<<<1, 4>>>({i8:-3 {in+1 i16:2} f64:0.5 i32:10..50:10}, {u8:0}, out)
//@ expect out = 8 19 30 41
struct View {
    const float* data;
    short stride;
};

struct Settings {
    signed char bias;
    View view;
    double scale;
    int table[4];
};

struct Empty {};

__device__ __noinline__ double evaluate(Settings settings, int i) {
    return settings.view.data[i * settings.view.stride] * settings.scale + settings.table[i] + 0.5;
}

__global__ void gather(Settings settings, Empty, double* out) {
    settings.table[threadIdx.x] += settings.bias;
    out[threadIdx.x] = evaluate(settings, threadIdx.x);
}
