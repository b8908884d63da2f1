// Reads one texel of a texture. A channel that the format lacks is 0.
#pragma once

#include "image.h"

struct Texel {
  u32 channel[4];
};

// LLVM may turn `?:` into a branch, and one that parts the lanes makes the scalar branches around it dearer.
INLINE u32 chosen(bool condition, u32 then, u32 otherwise) { return (then & -u32(condition)) | (otherwise & ~-u32(condition)); }

// One step of Newton's method rounds it correctly.
INLINE float quotient(float whole, float one, float inverse) {
  float x = whole * inverse;
  return __builtin_fmaf(__builtin_fmaf(-x, one, whole), inverse, x);
}

// Any format. A channel lies within one aligned word.
INLINE Texel read(Image &image, u64 address) {
  Texel texel;
  u32 kind = image.kind;
  EACH(index, 4) {
    u32 value = 0;
    if (index == 0 || index < image.channels) {
      auto &channel = image.channel[index];
      u32 bit = (address & 3) * 8 + index * image.channel[0].bits, spare = 32 - channel.bits;
      value = ((const GLOBAL u32 *)(address & ~3ul))[bit / 32] << (spare - bit % 32);
      value = kind == SIGNED || kind == UNIT_SIGNED ? int(value) >> spare : value >> spare;
      if (index < 3 && __builtin_expect(index < image.srgb_channels, false))
        value = image.srgb[value] << 16;
      else if (kind == UNIT_UNSIGNED || kind == UNIT_SIGNED)
        value = bits_of(__builtin_fmaxf(quotient(int(value), channel.one, channel.inverse), -1));
      else if (kind == HALF)
        value = bits_of(__builtin_bit_cast(_Float16, (unsigned short)value));
    }
    texel.channel[index] = value;
  }
  return texel;
}

template <u32 CHANNELS> INLINE Texel read_words(Image &image, u32 offset) {
  auto *address = (const GLOBAL char *)image.start + offset;
  if (CHANNELS == 1)
    return {*(const GLOBAL u32 *)address, 0, 0, 0};
  auto words = *(const GLOBAL u32 __attribute__((ext_vector_type(4))) *)address;
  return {words.x, words.y, words.z, words.w};
}

// By integer coordinates. Outside the texture all channels are 0.
INLINE Texel fetch_any(Image &image, u32 layer, u32 x, u32 y, u32 z) {
  auto &level = image.level[0];
  Texel texel{};
  if (!level.size[0])
    return texel;
  u32 inside = -u32((x < level.size[0]) & (y < level.size[1]) & (z < level.size[2]));
  u64 address = level.start + u64(least(layer, image.layers - 1) + (z & inside)) * level.slice_bytes +
                u64(y & inside) * level.row_bytes + u64(x & inside) * image.texel_bytes;
  if (image.texel_bytes == 16) {
    auto words = *(const GLOBAL u32 __attribute__((ext_vector_type(4))) *)address;
    texel = {words.x, words.y, words.z, words.w};
  } else {
    texel = read(image, address);
  }
  EACH(index, 4) texel.channel[index] &= inside;
  return texel;
}

// What leaves NVIDIA's filter has 16 bits, unless the channel has 32. So an even area gives exactly its own colour.
INLINE Texel rounded(Image &image, Texel texel) {
  u32 kind = image.kind;
  float one = kind == UNIT_SIGNED ? 32767 : 65535, inverse = kind == UNIT_SIGNED ? 1 / 32767.f : 1 / 65535.f;
  EACH(index, 4) {
    float x = float_of(texel.channel[index]);
    if (kind == FLOAT)
      x = flushed(x);
    else if (kind == HALF)
      x = _Float16(x);
    else if ((kind == UNIT_UNSIGNED || kind == UNIT_SIGNED) && !image.srgb_channels)
      // Ties go up, and so does -64 of 127, which is nearly a tie.
      x = quotient(__builtin_rintf(__builtin_fmaf(x, one, x < 0 ? 0x1p-7f : 0x1p-10f)), one, inverse);
    texel.channel[index] = bits_of(x);
  }
  return texel;
}
