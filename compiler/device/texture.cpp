// Texture fetches, by the rules of the programming guide's appendix and with the roundings of an H200. Not every AMD GPU
// has a texture unit.
//
// Everything is inlined, so that the geometry is a constant and channels that nobody reads cost nothing.

#include "cube.h"
#include "texel.h"

u32 saturated(float) asm("llvm.fptoui.sat.i32.f32");
// A weight of 0 gives 0, and so does not bring in a neighbour's infinity or NaN.
float weighted(float, float) asm("llvm.amdgcn.fmul.legacy");

namespace {

// The numbers are those of src/ptx/lower/texture.rs.
enum Method : u32 { BASE_LEVEL, GIVEN_LEVEL, GATHER };

struct Request {
  u32 layer;
  float at[3];
  int offset[3];
  bool is_cube;
};

INLINE u32 high_half(u32 a, u32 b) { return u64(a) * b >> 32; }

// A filter starts half a texel back, and half a step forward to round. Positions count 512ths.
constexpr int FILTER_SHIFT = 255;

INLINE float weight_of(int position) { return (position >> 1 & 255) * 0x1p-8f; }

// The product of two weights in 256ths, with ties rounded up.
INLINE float share(float whole, float weight) {
  if (__builtin_constant_p(whole) && whole == 1)
    return weight;
  return __builtin_fmaf(whole, weight + 0x1p-18f, 0x1p15f) - 0x1p15f;
}

// A corner's weight has 8 bits too. The whole is split along z, x and y in turn, so that the parts add up.
template <u32 AXES> INLINE float corner_weight(float whole, const float *weights, u32 corner) {
  auto split = [&](float weight, bool is_second) {
    float second = share(whole, weight);
    whole = is_second ? second : whole - second;
  };
  bool is_right = corner & 1;
  if (AXES > 2)
    split(weights[2], corner & 4);
  split(weights[0], is_right);
  if (AXES > 1)
    split(is_right ? weights[1] : 1 - weights[1], bool(corner & 2) == is_right);
  return whole;
}

template <u32 AXES, u32 CHANNELS, bool IS_LINEAR> INLINE Texel sample_words(Image &image, const Request &request) {
  u32 strides[] = {4 * CHANNELS, image.row_bytes, image.slice_bytes}, steps[3];
  u32 offset = least(request.layer, image.layers - 1) * image.slice_bytes;
  float weights[3];
  EACH(axis, AXES) {
    auto &along = image.axis[axis];
    u32 position = high_half(saturated(request.at[axis] * along.scale) & along.mask, along.span);
    position = least(__builtin_elementwise_sub_sat(position, u32(IS_LINEAR ? FILTER_SHIFT : 0)), along.last);
    offset += (position >> 9) * strides[axis];
    weights[axis] = weight_of(position);
    steps[axis] = position == along.last ? 0 : strides[axis];
  }
  if (!IS_LINEAR)
    return read_words<CHANNELS>(image, offset);
  Texel sum{};
  EACH(corner, 1 << AXES) {
    u32 place = offset;
    EACH(axis, AXES) place += corner >> axis & 1 ? steps[axis] : 0;
    Texel texel = read_words<CHANNELS>(image, place);
    EACH(index, CHANNELS) {
      float part = weighted(corner_weight<AXES>(1, weights, corner), float_of(texel.channel[index]));
      sum.channel[index] = bits_of(corner ? float_of(sum.channel[index]) + part : part);
    }
  }
  return sum;
}

// Finds the two texels around a coordinate, and gives the weight of the second. They may lie outside, unless the mode repeats.
INLINE float locate(Image &image, u32 number, u32 axis, float x, int offset, bool is_linear, int *index) {
  u32 mode = image.modes[axis];
  int size = image.level[number].size[axis];
  bool repeats = mode == WRAP || mode == MIRROR;
  int period = mode == MIRROR ? 2 * size : size, position;
  x = zero_for_nan(flushed(x));
  // Offsets reach 8 texels, and a position must fit an integer.
  if (image.flags & NORMALISED) {
    int bits = image.precision[number][axis];
    x = __builtin_ldexpf(__builtin_floorf(__builtin_ldexpf(repeats ? x : clamped(x, -16, 16), bits)), -bits);
    float whole = __builtin_floorf(x), part = x - whole;
    if (repeats)
      whole = mode == MIRROR && __builtin_floorf(whole / 2) != whole / 2;
    position = int(whole) * 512 * size + high_half(saturated(part * 0x1p32f), 512 * size);
  } else {
    position = __builtin_floorf(clamped(x, -16, 0x1p20f) * 512);
  }
  position -= is_linear ? FILTER_SHIFT : 0;
  EACH(side, 2) {
    int at = (position >> 9) + offset + side;
    if (repeats) {
      at = offset ? u32(at + 16 * period) % period : at;
      at += at < 0 ? period : at >= period ? -period : 0;
      at = least(at, 2 * size - 1 - at);
    }
    index[side] = at;
  }
  return is_linear ? weight_of(position) : 0;
}

// Adds a level, which has the weight `whole`. It visits the texels one at a time, which keeps the code short.
// `gathered` is the channel to gather, or negative.
template <u32 AXES>
INLINE void add_level(Texel &sum, Image &image, Request request, u32 face, u32 number, float whole, int gathered) {
  auto &level = image.level[number];
  bool is_linear = gathered >= 0 || image.flags & LINEAR, is_seamless = request.is_cube && image.flags & SEAMLESS;
  int around[3][2];
  float weights[3], missing = 0;
  EACH(axis, AXES) {
    weights[axis] = locate(image, number, axis, request.at[axis], request.offset[axis], is_linear, around[axis]);
  }
  auto is_outside = [&](u32 axis, int index) { return u32(index) >= level.size[axis]; };
  // Only three faces meet at a cube's corner. They share the weight of the fourth texel.
  u32 lacking = ~0u;
  if (is_seamless && is_linear && (is_outside(0, around[0][0]) || is_outside(0, around[0][1])) &&
      (is_outside(1, around[1][0]) || is_outside(1, around[1][1]))) {
    lacking = (around[0][0] >= 0) + 2 * (around[1][0] >= 0);
    missing = corner_weight<AXES>(whole, weights, lacking) * (1 / 3.f);
  }
#pragma nounroll
  for (u32 corner = 0; corner < (is_linear ? 1 << AXES : 1); ++corner) {
    int index[3] = {};
    EACH(axis, AXES) index[axis] = corner >> axis & 1 ? around[axis][1] : around[axis][0];
    float weight = corner == lacking ? 0 : corner_weight<AXES>(whole, weights, corner) + missing;
    u32 own_face = face;
    if (is_seamless && is_linear && (is_outside(0, index[0]) || is_outside(1, index[1])))
      cross_edge(own_face, index, level.size[0]);
    bool is_border = false;
    EACH(axis, AXES) {
      is_border |= image.modes[axis] == BORDER && is_outside(axis, index[axis]);
      index[axis] = clamped(index[axis], level.size[axis] - 1);
    }
    u32 layer = least(request.layer, (request.is_cube ? image.layers / 6 : image.layers) - 1);
    layer = least(request.is_cube ? 6 * layer + own_face : layer, image.layers - 1);
    Texel texel = read(image, level.start + u64(layer + index[2]) * level.slice_bytes +
                                  u64(u32(index[1])) * level.row_bytes + u32(index[0]) * image.texel_bytes);
    EACH(channel, 4) texel.channel[channel] = is_border ? image.border[channel] : texel.channel[channel];
    EACH(channel, 4) {
      u32 &total = sum.channel[channel], value = texel.channel[channel];
      if (gathered >= 0)
        // Anticlockwise, from the corner with the first x and the second y.
        total = corner == (0x0132u >> 4 * channel & 3) ? texel.channel[gathered & 3] : total;
      else if (!(image.flags & (LINEAR | LINEAR_LEVELS)))
        total = value;
      else if (weight != 0)
        total = bits_of(__builtin_fmaf(weight, image.kind <= SIGNED ? int(value) : float_of(value), float_of(total)));
    }
  }
}

template <u32 AXES> INLINE Texel sample(Image &image, Request request, u32 method, float level, u32 gathered) {
  // A line is sampled as a plane at y = 0, so half of a filter can lie on the border.
  constexpr u32 PLANAR = AXES < 2 ? 2 : AXES;
  u32 face = 0;
  Texel sum{};
  if (request.is_cube) {
    OnCube on = project(request.at);
    face = on.face();
    // Adding first would round a point just short of the middle up to it.
    request.at[0] = __builtin_floorf(on.s() * 0x1p22f) * 0x1p-23f + 0.5f;
    request.at[1] = __builtin_floorf(on.t() * 0x1p22f) * 0x1p-23f + 0.5f;
  }
  if (method == GATHER) {
    add_level<PLANAR>(sum, image, request, face, 0, 1, gathered);
    return rounded(image, sum);
  }
  if (!request.is_cube && !(request.offset[0] | request.offset[1] | request.offset[2])) {
    u32 path = image.path;
    if (path == LINEAR_1)
      return sample_words<AXES, 1, true>(image, request);
    if (path == POINT_1)
      return sample_words<AXES, 1, false>(image, request);
    if (path == LINEAR_4)
      return sample_words<AXES, 4, true>(image, request);
    if (path == POINT_4)
      return sample_words<AXES, 4, false>(image, request);
  }
  level = method == GIVEN_LEVEL ? __builtin_truncf(zero_for_nan(level) * 256) + image.bias : 0;
  u32 fixed = u32(clamped(level, image.least_level, image.most_level)) + (image.flags & LINEAR_LEVELS ? 0 : 128);
  float weight = image.flags & LINEAR_LEVELS ? weight_of(2 * fixed) : 0;
#pragma nounroll
  for (u32 next = 0; next < (weight == 0 ? 1 : 2); ++next)
    add_level<PLANAR>(sum, image, request, face, (fixed >> 8) + next, next ? weight : 1 - weight, -1);
  if (!(image.flags & (LINEAR | LINEAR_LEVELS)))
    return sum;
  if (image.kind <= SIGNED)
    EACH(index, 4) sum.channel[index] = int(__builtin_floorf(float_of(sum.channel[index]) + 0.5f));
  return rounded(image, sum);
}

// NVIDIA's estimate of the length of `a + sign * b`.
INLINE float length(const float *a, float sign, const float *b) {
  float size[3];
  EACH(axis, 3) size[axis] = __builtin_fabsf(sign == 0 ? a[axis] : a[axis] + sign * b[axis]);
  float high = __builtin_fmaxf(size[0], size[1]), low = __builtin_fminf(size[0], size[1]);
  return __builtin_fmaxf(high, size[2]) + clamped(size[2], low, high) * (11 / 32.f) + __builtin_fminf(low, size[2]) / 4;
}

INLINE void give(PRIVATE u32 *result, Texel texel) { EACH(index, 4) result[index] = texel.channel[index]; }

} // namespace

extern "C" {

// `detail` is the level, or the channel to gather.
#define SAMPLER(name, AXES, IS_CUBE) \
  [[gnu::always_inline]] void name(PRIVATE u32 *result, u64 handle, u32 layer, u32 x, u32 y, u32 z, int right, int down, \
                                   int back, u32 method, u32 detail) { \
    Request request{layer, {float_of(x), float_of(y), float_of(z)}, {right, down, back}, IS_CUBE}; \
    give(result, sample<AXES>(*(Image *)handle, request, method, float_of(detail), detail)); \
  }
SAMPLER(__redrtc_sample_1d, 1, false)
SAMPLER(__redrtc_sample_2d, 2, false)
SAMPLER(__redrtc_sample_3d, 3, false)
SAMPLER(__redrtc_sample_cube, 2, true)

// By integer coordinates. The threads do not part ways.
[[gnu::always_inline]] void __redrtc_fetch(PRIVATE u32 *result, u64 handle, u32 layer, u32 x, u32 y, u32 z) {
  Image &image = *(Image *)handle;
  // One load gives the start and the width. LLVM would share the 0 of a test for it with a mask, at two instructions.
  auto head = *(const __attribute__((address_space(4))) u32 __attribute__((ext_vector_type(4))) *)&image;
  if (__builtin_expect((layer | y | z) || head.z < 2, false))
    return give(result, fetch_any(image, layer, x, y, z));
  bool is_inside = x < head.z;
  u32 word = *(const GLOBAL u32 *)((const GLOBAL char *)(u64(head.y) << 32 | head.x) + chosen(is_inside, 4 * x, 0));
  give(result, {chosen(is_inside, word, 0), 0, 0, 0});
}

// The level follows the longest of the two gradients and their diagonals, in texels of the first level.
[[gnu::always_inline]] u32 __redrtc_level_of_gradients(u64 handle, u32 is_cube, u32 x, u32 y, u32 z, u32 ax, u32 ay, u32 az,
                                                       u32 bx, u32 by, u32 bz) {
  auto &first = ((Image *)handle)->level[0];
  float at[] = {float_of(x), float_of(y), float_of(z)};
  float a[] = {float_of(ax), float_of(ay), float_of(az)}, b[] = {float_of(bx), float_of(by), float_of(bz)};
  bool leaves_face = is_cube && int(unfold(at, a)) | int(unfold(at, b));
  EACH(axis, 3) {
    float size = is_cube ? 0.5f * first.size[0] : first.size[axis];
    // NVIDIA keeps 9 bits of the fraction.
    a[axis] = float_of(bits_of(a[axis] * size) & ~0x3fff), b[axis] = float_of(bits_of(b[axis] * size) & ~0x3fff);
  }
  float diagonal = leaves_face ? 0 : __builtin_fmaxf(length(a, 1, b), length(a, -1, b)) * (11 / 16.f);
  u32 longest = bits_of(__builtin_fmaxf(__builtin_fmaxf(length(a, 0, b), length(b, 0, a)), diagonal));
  // Its logarithm comes from a table for the first 8 bits of the fraction, and is rounded to 256ths.
  longest = (longest & ~0x7fff) | (longest & 0x7f8000 ? 0x4000 : 0);
  return bits_of(__builtin_amdgcn_logf(float_of(longest)) + 0x1p-9f);
}

// `what` is a position in `QUERIES` of src/ptx/lower/texture.rs.
[[gnu::always_inline]] u32 __redrtc_image_query(u64 handle, u32 what, u32 level) {
  Image &image = *(Image *)handle;
  if (what < 3)
    return image.level[least(level, image.levels - 1)].size[what];
  // PTX numbers the modes wrap, mirror, OpenGL's clamp, clamp to the edge, and border.
  if (what < 6)
    return 0x4130u >> 4 * image.modes[what - 3] & 15;
  u32 flags = image.flags, layers = flags & LAYERED ? image.layers / (flags & CUBE ? 6 : 1) : 0;
  return what == 6 ? layers : what == 7 ? image.levels : what == 8 ? flags & NORMALISED : what == 9 ? !!(flags & LINEAR) : 0;
}
}
