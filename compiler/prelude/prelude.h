// What every program starts with: the names that NVRTC has built in, and no more. Programs define their own
// fixed-width types, traits and vector operators.
#pragma clang system_header

#include "language.h"

#include "vector_types.h"

#include "library.h"
#include "runtime_types.h"
#include "target.h"

#include "functions.h"
