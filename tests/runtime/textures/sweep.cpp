// Draws textures and coordinates from a seed, and compares the samples with those of an NVIDIA GPU.
// Usage: sweep IMAGE ROUNDS compare|record FILE, where IMAGE is the compiled kernels.cu.
#include <random>

#include "check.h"

struct Level {
    int size[3];
    std::vector<unsigned char> bytes;
};

struct Texture {
    Geometry geometry;
    cudaChannelFormatDesc format;
    cudaTextureDesc sampler;
    int layers;
    std::vector<Level> levels;

    int axes() const { return geometry == LINE || geometry == LINES ? 1 : geometry == VOLUME ? 3 : 2; }
    int channels() const { return format.w ? 4 : format.y ? 2 : 1; }
    int texel_bytes() const { return channels() * format.x / 8; }
    bool gives_floats() const { return format.f == cudaChannelFormatKindFloat || sampler.readMode == cudaReadModeNormalizedFloat; }
};

static std::mt19937 engine(1);
static FILE* recording;
static bool is_recording;

static int below(int count) { return engine() % count; }

static Texture random_texture(Geometry geometry, int level_count) {
    Texture t{geometry};
    int kind = below(4), bits = kind >= 2 ? (kind == 2 ? 32 : 16 << below(2)) : 8 << below(3), count = 1 << below(3);
    t.format = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, cudaChannelFormatKind(std::min(kind, 2))};
    t.layers = geometry == CUBE ? 6 : geometry == CUBES ? 12 : geometry >= LINES ? 3 : 1;
    int size[] = {level_count > 1 ? 4 + below(9) : 1 + below(12), t.axes() > 1 ? 1 + below(7) : 1, t.axes() > 2 ? 1 + below(5) : 1};
    // The precision of a coordinate depends on the size.
    if (geometry <= PLANE && below(8) == 0) size[0] = 1 + below(level_count > 1 ? 20000 : 32768);
    if (geometry >= CUBE) size[1] = size[0];
    level_count = std::min(level_count, 32 - __builtin_clz(size[0]));
    for (int number = 0; number < level_count; number++) {
        Level level{{std::max(size[0] >> number, 1), std::max(size[1] >> number, 1), std::max(size[2] >> number, 1)}};
        level.bytes.resize(level.size[0] * level.size[1] * level.size[2] * t.layers * t.texel_bytes());
        for (size_t at = 0; at < level.bytes.size(); at += bits / 8) {
            unsigned word = engine();
            if (kind >= 2 && bits == 32) *(float*)&level.bytes[at] = int(word) * 0x1p-31f;
            else if (kind >= 2) *(_Float16*)&level.bytes[at] = _Float16(int(word) * 0x1p-31f);
            else memcpy(&level.bytes[at], &word, bits / 8);
        }
        t.levels.push_back(level);
    }
    return t;
}

static void random_sampler(Texture& t) {
    auto& s = t.sampler;
    bool is_clamped = below(3) == 0;
    if (t.format.f != cudaChannelFormatKindFloat && t.format.x < 32) s.readMode = cudaTextureReadMode(below(3) > 0);
    for (auto& mode : s.addressMode) mode = is_clamped ? cudaAddressModeClamp : cudaTextureAddressMode(below(4));
    for (float& colour : s.borderColor) colour = (below(2301) - 1150) / 1000.f;
    s.normalizedCoords = below(3) > 0;
    s.sRGB = below(2);
    s.seamlessCubemap = t.geometry >= CUBE && below(2);
    if (t.gives_floats()) s.filterMode = cudaTextureFilterMode(below(2)), s.mipmapFilterMode = cudaTextureFilterMode(below(2));
    s.mipmapLevelBias = (below(9) - 4) / 4.f, s.minMipmapLevelClamp = below(2) * 0.3f, s.maxMipmapLevelClamp = 0.9f * (1 + below(3));
}

static cudaExtent extent_of(const Texture& t, const Level& level) {
    return {size_t(level.size[0]), size_t(t.axes() > 1 ? level.size[1] : 0), size_t(t.geometry >= LINES ? t.layers : t.axes() > 2 ? level.size[2] : 0)};
}

static unsigned flags_of(const Texture& t) {
    return (t.geometry >= CUBE ? cudaArrayCubemap : 0) | (t.geometry >= LINES && t.geometry != CUBE ? cudaArrayLayered : 0);
}

static void transfer(const Texture& t, Level& level, cudaArray_t array, cudaMemcpyKind kind) {
    cudaMemcpy3DParms copy{};
    bool is_upload = kind == cudaMemcpyHostToDevice;
    (is_upload ? copy.dstArray : copy.srcArray) = array;
    (is_upload ? copy.srcPtr : copy.dstPtr) = cudaPitchedPtr{level.bytes.data(), size_t(level.size[0] * t.texel_bytes()), 0, size_t(level.size[1])};
    copy.extent = {size_t(level.size[0]), size_t(level.size[1]), size_t(level.size[2] * t.layers)}, copy.kind = kind;
    OK(cudaMemcpy3D(&copy));
}

static cudaResourceDesc upload(Texture& t, Method method, bool is_pitched, unsigned flags = 0) {
    cudaResourceDesc resource{};
    auto& res = resource.res;
    Level& first = t.levels[0];
    size_t row = first.size[0] * t.texel_bytes(), pitch = (row + 31) / 32 * 32;
    if (method == FETCH || is_pitched) {
        OK(cudaMalloc(&res.linear.devPtr, pitch * (first.size[1] - 1) + row));
        OK(cudaMemcpy2D(res.linear.devPtr, pitch, first.bytes.data(), row, row, first.size[1], cudaMemcpyHostToDevice));
        resource.resType = is_pitched ? cudaResourceTypePitch2D : cudaResourceTypeLinear;
        if (is_pitched) res.pitch2D = {res.linear.devPtr, t.format, size_t(first.size[0]), size_t(first.size[1]), pitch};
        else res.linear = {res.linear.devPtr, t.format, row};
    } else if (t.levels.size() == 1) {
        flags |= flags_of(t) | (method == GATHER ? cudaArrayTextureGather : 0);
        OK(cudaMalloc3DArray(&res.array.array, &t.format, extent_of(t, first), flags));
        transfer(t, first, res.array.array, cudaMemcpyHostToDevice);
    } else {
        resource.resType = cudaResourceTypeMipmappedArray;
        OK(cudaMallocMipmappedArray(&res.mipmap.mipmap, &t.format, extent_of(t, first), t.levels.size(), flags_of(t)));
        for (Level& level : t.levels) {
            cudaArray_t array;
            OK(cudaGetMipmappedArrayLevel(&array, res.mipmap.mipmap, &level - &first));
            transfer(t, level, array, cudaMemcpyHostToDevice);
        }
    }
    return resource;
}

// Inside, on the edges of texels, outside, and beyond all numbers.
static float coordinate(const Texture& t, int axis, Method method) {
    const float wild[] = {INFINITY, -INFINITY, NAN, 3e38f, -1e20f, -1e-20f, -1e-40f};
    int size = t.levels[0].size[axis];
    if (t.geometry >= CUBE) return (below(2001) - 1000) / 777.7f + axis * 1e-4f;
    // NVIDIA adds a gradient to the coordinate.
    if (below(24) == 0 && method != GRADIENT) return wild[below(7)];
    if (!t.sampler.normalizedCoords && t.levels.size() == 1) return (below(8 * size + 33) - 16) / 8.f;
    return below(2) ? (below(5 * 997) - 2 * 997) / 997.f : float(below(3 * size + 1) - size) / size;
}

static Request random_request(const Texture& t, Method method) {
    Request r{coordinate(t, 0, method), coordinate(t, 1, method), coordinate(t, 2, method), (below(400) - 60) / 100.f, below(5) - 1,
              below(t.levels[0].size[0] + 6) - 3};
    // The level of a gradient is exact only to a step, so one that must choose a level lies well between two choices.
    if (!t.sampler.mipmapFilterMode) {
        int size = t.levels[0].size[0];
        r.across[0] = ldexpf(1.09f, below(5) - 2) / size;
        if (t.geometry >= CUBE && method == GRADIENT) r.x *= 0.01f, r.y *= 0.01f, r.z = 0.5f;
        return r;
    }
    for (int axis = 0; axis < 3; axis++)
        for (float* change : {r.across, r.down}) change[axis] = (below(401) - 200) / 100.f / t.levels[0].size[t.geometry >= CUBE ? 0 : axis];
    return r;
}

static void textures(Geometry geometry, Method method, int level_count = 1, bool is_pitched = false) {
    Texture t = random_texture(geometry, level_count);
    random_sampler(t);
    cudaResourceDesc resource = upload(t, method, is_pitched);
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject(&texture, &resource, &t.sampler, nullptr));
    for (int i = 0; i < THREADS; i++) requests[i] = random_request(t, method);
    launch("sample" + std::to_string(geometry), THREADS, {&texture, &method, &requests, &results});
    OK(cudaDeviceSynchronize());
    unsigned expected[THREADS][4];
    memcpy(expected, results, sizeof expected);
    GIVES(1, is_recording ? fwrite(expected, sizeof expected, 1, recording) : fread(expected, sizeof expected, 1, recording));
    // A gradient's estimated length and its logarithm are each rounded.
    int of_level = t.levels.size() > 1 && t.sampler.mipmapFilterMode ? 1 + (method == GRADIENT) : 0;
    int weights = method >= GATHER ? 0 : t.sampler.filterMode * t.axes() + of_level;
    for (int i = 0; i < THREADS; i++)
        for (int c = 0; c < 4; c++) {
            float got = *(float*)&results[i][c], wanted = *(float*)&expected[i][c];
            // One step of each weight, between values that are at most 2.3 apart.
            if (results[i][c] == expected[i][c] || (weights && fabsf(got - wanted) <= weights * 2.3f / 256) || failures++ >= 20) continue;
            Request r = requests[i];
            printf("geometry %d, method %d, format %d of %d x %d bits, width %d, %d weights, at (%.9g, %.9g, %.9g), level %g: "
                   "channel %d is %.9g (%#x), not %.9g (%#x)\n", geometry, method, t.format.f, t.channels(), t.format.x, t.levels[0].size[0],
                   weights, r.x, r.y, r.z, r.level, c, got, results[i][c], wanted, expected[i][c]);
        }
    OK(cudaDestroyTextureObject(texture));
    OK(resource.resType == cudaResourceTypeArray ? cudaFreeArray(resource.res.array.array)
       : t.levels.size() > 1 ? cudaFreeMipmappedArray(resource.res.mipmap.mipmap) : cudaFree(resource.res.linear.devPtr));
}

// What a surface holds needs no recording.
static void surfaces(Geometry geometry, cudaSurfaceBoundaryMode mode) {
    Texture t = random_texture(geometry, 1);
    cudaResourceDesc resource = upload(t, PLAIN, false, cudaArraySurfaceLoadStore);
    Level &level = t.levels[0], after = level;
    int bytes = t.texel_bytes(), limits[] = {level.size[0], level.size[1], level.size[2], t.layers};
    cudaSurfaceObject_t surface;
    OK(cudaCreateSurfaceObject(&surface, &resource));
    for (int turn = 0; turn < 6; turn++) {
        int at[4] = {}, margin = mode != cudaBoundaryModeTrap;
        for (int axis = 0; axis < t.axes(); axis++) at[axis] = below(limits[axis] + 2 * margin) - margin;
        at[3] = below(t.layers);
        Request r{0, 0, 0, 0, at[3], at[0] * bytes, at[1], at[2]};
        launch("surface", 1, {&surface, &geometry, &bytes, &mode, &r, &results});
        OK(cudaDeviceSynchronize());
        bool is_dropped = false;
        for (int axis = 0; axis < 3; axis++) {
            is_dropped |= mode == cudaBoundaryModeZero && unsigned(at[axis]) >= unsigned(limits[axis]);
            at[axis] = std::clamp(at[axis], 0, limits[axis] - 1);
        }
        unsigned char zeros[16] = {}, *texel = &level.bytes[(((at[3] + at[2]) * limits[1] + at[1]) * limits[0] + at[0]) * bytes];
        OK(memcmp(results, is_dropped ? zeros : texel, bytes));
        for (int i = 0; i < bytes * !is_dropped; i++) texel[i] ^= 255;
    }
    transfer(t, after, resource.res.array.array, cudaMemcpyDeviceToHost);
    GIVES(true, after.bytes == level.bytes);
    OK(cudaDestroySurfaceObject(surface));
}

int main(int, char** arguments) {
    start(arguments[1]);
    is_recording = !strcmp(arguments[3], "record");
    recording = fopen(arguments[4], is_recording ? "wb" : "rb");
    for (int round = 0; round < atoi(arguments[2]); round++) {
        for (int number = 0; number < GEOMETRIES; number++) {
            auto geometry = Geometry(number);
            textures(geometry, PLAIN), textures(geometry, PLAIN, round % 4 ? 1 : 3), textures(geometry, LEVEL, 3), textures(geometry, GRADIENT, 3);
            surfaces(geometry, cudaSurfaceBoundaryMode(round % 3));
        }
        textures(LINE, FETCH), textures(PLANE, GATHER), textures(PLANE, PLAIN, 1, true);
    }
    return fclose(recording) || failures;
}
