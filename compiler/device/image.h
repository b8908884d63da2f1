// What the handle of a texture or a surface points to. src/cuda/texture/record.rs writes it, and stored images rely on
// its layout.
#pragma once

#include "types.h"

#define INLINE [[gnu::always_inline]] inline
#define EACH(name, count) _Pragma("unroll") for (u32 name = 0; name < (count); ++name)
#define GLOBAL __attribute__((address_space(1)))
#define PRIVATE __attribute__((address_space(5)))

enum Kind : u32 { UNSIGNED, SIGNED, UNIT_UNSIGNED, UNIT_SIGNED, HALF, FLOAT };
enum AddressMode : u32 { WRAP, CLAMP, MIRROR, BORDER };
enum Flag : u32 { NORMALISED = 1, LINEAR = 2, LINEAR_LEVELS = 4, SEAMLESS = 8, LAYERED = 16, CUBE = 32 };
// Textures with 32-bit channels, one level, clamped coordinates and 32-bit offsets have a shorter path.
enum Path : u32 { GENERAL, POINT_1, LINEAR_1, POINT_4, LINEAR_4 };

struct Level {
  u64 start, slice_bytes;
  u32 row_bytes, size[3];
};

struct Channel {
  u32 bits;
  // The integer that stands for 1, and its reciprocal.
  float one, inverse;
};

// A coordinate times `scale` is a fraction of `span` with 32 bits, of which those in `mask` count. Positions are in
// 512ths of a texel.
struct Axis {
  float scale;
  u32 mask, span, last;
};

struct Record {
  // For the shorter paths. The width is 0 unless a texel is one word.
  u64 start;
  u32 word_width, path;
  Axis axis[3];
  u32 row_bytes, slice_bytes;
  // Each face of a cube counts as a layer.
  u32 layers, levels, flags, modes[3];
  u32 kind, channels, texel_bytes;
  Channel channel[4];
  u32 border[4];
  // In 256ths of a level.
  float bias, least_level, most_level;
  // So many channels go through the table, which has the upper halves of floats.
  u32 srgb_channels;
  Level level[16];
  // For each level and axis, the fractional bits of a normalised coordinate that count.
  unsigned char precision[16][4];
  unsigned short srgb[256];
};
static_assert(sizeof(Record) == 1280);

// No kernel writes a record, so a handle that the wave shares is read with scalar loads.
using Image = const __attribute__((address_space(4))) Record;

INLINE u32 bits_of(float x) { return __builtin_bit_cast(u32, x); }
INLINE float float_of(u32 x) { return __builtin_bit_cast(float, x); }
template <class T> INLINE T least(T a, T b) { return a < b ? a : b; }
INLINE int clamped(int x, int last) { return least(x < 0 ? 0 : x, last); }
// NaN gives the lower limit.
INLINE float clamped(float x, float low, float high) { return __builtin_fminf(__builtin_fmaxf(x, low), high); }
INLINE float flushed(float x) { return __builtin_fabsf(x) < 0x1p-126f ? x * 0 : x; }
INLINE float zero_for_nan(float x) { return x == x ? x : 0; }
