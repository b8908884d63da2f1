// The faces of a cube map.
#pragma once

#include "image.h"

// A direction, scaled so that it ends on the cube.
struct OnCube {
  float at[3];
  u32 axis;

  INLINE float major() const { return axis == 2 ? at[2] : axis == 1 ? at[1] : at[0]; }
  INLINE u32 face() const { return 2 * axis + (major() < 0); }
  // The two coordinates along the face, from -1 to 1.
  INLINE float s() const { return axis == 0 ? (at[0] < 0 ? at[2] : -at[2]) : axis == 2 && at[2] < 0 ? -at[0] : at[0]; }
  INLINE float t() const { return axis != 1 ? -at[1] : at[1] < 0 ? -at[2] : at[2]; }
};

// A direction that is 0 or infinite meets the middle of the fifth face.
INLINE OnCube project(const float *direction) {
  float longest = __builtin_nanf(""), size[3];
  EACH(axis, 3) longest = __builtin_fmaxf(longest, __builtin_fabsf(direction[axis]));
  float scale = flushed(__builtin_amdgcn_rcpf(longest));
  OnCube on;
  EACH(axis, 3) {
    on.at[axis] = zero_for_nan(flushed(direction[axis]) * scale);
    size[axis] = __builtin_fabsf(on.at[axis]);
  }
  on.axis = size[2] >= size[0] && size[2] >= size[1] ? 2 : size[1] >= size[0];
  return on;
}

// Moves a texel beyond a face's edge onto the face that it touches.
INLINE void cross_edge(u32 &face, int *index, int size) {
  float s = 2 * index[0] + 1 - size, t = 2 * index[1] + 1 - size, sign = face & 1 ? -1 : 1, out = sign * size;
  float direction[] = {face < 2 ? out : face < 4 ? s : sign * s, face / 2 == 1 ? out : -t,
                       face < 2 ? -sign * s : face < 4 ? sign * t : out};
  OnCube on = project(direction);
  float half = 0.5f * size;
  face = on.face();
  index[0] = clamped(int(__builtin_fmaf(on.s(), half, half)), size - 1);
  index[1] = clamped(int(__builtin_fmaf(on.t(), half, half)), size - 1);
}

// Turns a change of direction into the way along the surface, with the next face folded flat. True if it leaves the face.
INLINE bool unfold(const float *direction, float *change) {
  float moved[3], away = 0;
  EACH(axis, 3) moved[axis] = direction[axis] + change[axis];
  OnCube from = project(direction), to = project(moved);
  EACH(axis, 3) {
    change[axis] = to.at[axis] - from.at[axis];
    away = axis == from.axis ? __builtin_fabsf(change[axis]) : away;
  }
  EACH(axis, 3) change[axis] = axis == from.axis ? 0 : change[axis] + (axis == to.axis ? to.at[axis] * away : 0);
  return from.face() != to.face();
}
