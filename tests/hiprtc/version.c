// Makes one call, which REDRTC_LOG shows if it reaches our library.
#include <hip/hiprtc.h>

int main(void) {
  int major, minor;
  return hiprtcVersion(&major, &minor);
}
