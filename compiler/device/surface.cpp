// Surfaces: where an access goes, and how a formatted store packs its values.

#include "image.h"

namespace {

// cudaSurfaceBoundaryMode.
enum Boundary : u32 { ZERO, CLAMPED, TRAP };

INLINE u32 packed(Image &image, u32 index, u32 value) {
  u32 spare = 32 - image.channel[index].bits, most = ~0u >> spare;
  float x = float_of(value), one = image.channel[index].one;
  switch (image.kind) {
  case UNSIGNED:
    return least(value, most);
  case SIGNED:
    return most & (int(value) < 0 ? ~least(~value, most / 2) : least(value, most / 2));
  case UNIT_UNSIGNED:
    return int(__builtin_rintf(clamped(x, 0, 1) * one));
  case UNIT_SIGNED:
    return most & int(__builtin_rintf(clamped(zero_for_nan(x), -1, 1) * one));
  case HALF:
    return __builtin_bit_cast(unsigned short, _Float16(x));
  }
  return value;
}

} // namespace

extern "C" {

[[noreturn]] void __redrtc_bad_address();
[[noreturn]] void __redrtc_misaligned_address();

// The address of `bytes` at byte `x`, or 0 if the access is to be dropped. With 0 bytes, `x` counts whole texels.
[[gnu::always_inline]] u64 __redrtc_surface_address(u64 handle, u32 layer, int x, int y, int z, u32 bytes, u32 mode) {
  Image &image = *(Image *)handle;
  auto &level = image.level[0];
  u32 step = bytes ? bytes : image.texel_bytes, count = bytes ? level.size[0] * image.texel_bytes / bytes : level.size[0];
  if (bytes && x & (bytes - 1))
    __redrtc_misaligned_address();
  layer &= 0xffff;
  int column = bytes ? x >> __builtin_ctz(bytes) : x;
  if (mode == CLAMPED) {
    column = clamped(column, count - 1), y = clamped(y, level.size[1] - 1), z = clamped(z, level.size[2] - 1);
    layer = least(layer, image.layers - 1);
  }
  if (u32(column) < count && u32(y) < level.size[1] && u32(z) < level.size[2] && layer < image.layers) {
    u64 address = level.start + u64(layer + z) * level.slice_bytes + u64(u32(y)) * level.row_bytes + column * step;
    __builtin_assume(address != 0);
    return address;
  }
  if (mode == TRAP)
    __redrtc_bad_address();
  return 0;
}

[[gnu::always_inline]] void __redrtc_store_texel(u64 handle, u64 address, u32 red, u32 green, u32 blue, u32 alpha) {
  Image &image = *(Image *)handle;
  u32 values[] = {red, green, blue, alpha}, bits = image.channel[0].bits, word = 0;
#pragma unroll
  for (u32 index = 0; index < 4; ++index) {
    if (index >= image.channels)
      break;
    u32 value = packed(image, index, values[index]);
    if (bits == 32)
      ((GLOBAL u32 *)address)[index] = value;
    else if (bits == 16)
      ((GLOBAL unsigned short *)address)[index] = value;
    else if (bits == 8)
      ((GLOBAL unsigned char *)address)[index] = value;
    else
      *(GLOBAL u32 *)address = word |= value << index * bits;
  }
}
}
