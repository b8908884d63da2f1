#include "request.h"

#define METHODS(name, across, down, ...) \
    method == PLAIN ? name<float4>(texture, __VA_ARGS__) \
    : method == LEVEL ? name##Lod<float4>(texture, __VA_ARGS__, r.level) : name##Grad<float4>(texture, __VA_ARGS__, across, down)

#define SAMPLER(kernel, ...) \
    extern "C" __global__ void kernel(cudaTextureObject_t texture, int method, const Request* requests, float4* results) { \
        Request r = requests[threadIdx.x]; \
        results[threadIdx.x] = __VA_ARGS__; \
    }
#define TWO make_float2(r.across[0], r.across[1]), make_float2(r.down[0], r.down[1])
#define FOUR make_float4(r.across[0], r.across[1], r.across[2], 0), make_float4(r.down[0], r.down[1], r.down[2], 0)
#define EXPANDED(...) METHODS(__VA_ARGS__)
SAMPLER(sample0, method == FETCH ? tex1Dfetch<float4>(texture, r.column) : METHODS(tex1D, r.across[0], r.down[0], r.x))
SAMPLER(sample1, method == GATHER ? tex2Dgather<float4>(texture, r.x, r.y, r.layer & 3) : EXPANDED(tex2D, TWO, r.x, r.y))
SAMPLER(sample2, EXPANDED(tex3D, FOUR, r.x, r.y, r.z))
SAMPLER(sample3, METHODS(tex1DLayered, r.across[0], r.down[0], r.x, r.layer))
SAMPLER(sample4, EXPANDED(tex2DLayered, TWO, r.x, r.y, r.layer))
SAMPLER(sample5, EXPANDED(texCubemap, FOUR, r.x, r.y, r.z))
SAMPLER(sample6, EXPANDED(texCubemapLayered, FOUR, r.x, r.y, r.z, r.layer))

// One thread reads a texel and writes its complement.
template <class T> __device__ void invert(cudaSurfaceObject_t s, int geometry, cudaSurfaceBoundaryMode mode, Request r, T* result) {
    int x = r.column, y = r.row;
#define INVERT(name, ...) { \
        T value = *result = name##read<T>(s, __VA_ARGS__, mode); \
        for (int i = 0; i < sizeof(T); i++) ((unsigned char*)&value)[i] ^= 255; \
        return name##write(value, s, __VA_ARGS__, mode); }
    switch (geometry) {
    case LINE: INVERT(surf1D, x)
    case PLANE: INVERT(surf2D, x, y)
    case VOLUME: INVERT(surf3D, x, y, r.slice)
    case LINES: INVERT(surf1DLayered, x, r.layer)
    case PLANES: INVERT(surf2DLayered, x, y, r.layer)
    case CUBE: INVERT(surfCubemap, x, y, r.layer)
    case CUBES: INVERT(surfCubemapLayered, x, y, r.layer)
    }
}

extern "C" __global__ void surface(cudaSurfaceObject_t s, int geometry, int bytes, cudaSurfaceBoundaryMode mode, Request r, void* result) {
    if (bytes == 1) invert(s, geometry, mode, r, (unsigned char*)result);
    if (bytes == 2) invert(s, geometry, mode, r, (char2*)result);
    if (bytes == 4) invert(s, geometry, mode, r, (float*)result);
    if (bytes == 8) invert(s, geometry, mode, r, (short4*)result);
    if (bytes == 16) invert(s, geometry, mode, r, (uint4*)result);
}

// Narrow types, the forms with a pointer, and a texture that differs from thread to thread.
extern "C" __global__ void forms(const cudaTextureObject_t* textures, int* results) {
    cudaTextureObject_t texture = textures[threadIdx.x % 2];
    bool is_resident = false;
    char2 pair;
    tex2D(&pair, texture, 1.5f, 0.5f, &is_resident);
    results[threadIdx.x] = pair.x * 1000 + pair.y + tex2D<signed char>(texture, 0.5f, 0.5f) * 100000 * is_resident;
}
