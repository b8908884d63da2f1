// Where clang has no hook, the linker's --wrap puts a function of ours in front of one of clang's: it adjusts the
// arguments and calls the original. The build wraps every symbol that INTERCEPT names. Calls from within the file that
// defines the original are not caught.
#pragma once

namespace redrtc {
// While this is set, clang is itself: HIP source gets none of NVRTC's ways.
inline bool readingHip = false;
} // namespace redrtc

#define INTERCEPT(symbol, Result, name, parameters, arguments)                                                         \
  Result name parameters asm("__real_" symbol);                                                                        \
  Result name##Wrapper parameters asm("__wrap_" symbol);                                                               \
  static Result name##Leniently parameters;                                                                            \
  Result name##Wrapper parameters { return readingHip ? name arguments : name##Leniently arguments; }                  \
  static Result name##Leniently parameters
