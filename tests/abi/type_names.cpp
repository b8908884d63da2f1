// Prints what the header's C++ helpers make of some types.
#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>
#include <nvrtc.h>

#include <cstdio>

namespace space {
template <class T, int N> struct Array {};
}

template <class T> static void show() {
  std::string name;
  const char *result = nvrtcGetErrorString(nvrtcGetTypeName<T>(&name));
  std::printf("%s %s\n", result, name.c_str());
}

int main() {
  show<const float *>();
  show<const int &>();
  show<space::Array<space::Array<char, 1>, 3> >();
  std::string name;
  nvrtcResult (*describe)(const std::type_info &, std::string *) = nvrtcGetTypeName;
  const char *(*spell)(nvrtcResult) = nvrtcGetErrorString;
  const char *result = spell(describe(typeid(unsigned long), &name));
  std::printf("%s %s\n", result, name.c_str());
}
