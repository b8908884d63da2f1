// The integer types of the device library.
#pragma once

using u32 = unsigned;
using u64 = unsigned long;
