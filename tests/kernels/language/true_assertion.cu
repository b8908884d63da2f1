//@ buffer out i32[64]
//@ launch check<<<1, 64>>>(out, i32:64)
//@ expect out = 0..64
#include "assertion.cuh"
