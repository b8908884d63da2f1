// A trap ends the process on AMD's runtime and loses printed text, so only the abort is checked.
//@ buffer out i32[64]
//@ launch check<<<1, 64>>>(out, i32:63)
//@ aborts
#include "assertion.cuh"
