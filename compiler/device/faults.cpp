// Failed assertions and traps. A real trap makes HIP end the host process, so where our loader has provided a place,
// the wave reports there and ends.

#include "types.h"

// Zeroed by the loader, which sets the capacity. Stored images rely on this layout.
struct Faults {
  u32 result, used, capacity;
  char messages[];
};

extern "C" {
Faults *__redrtc_faults;
}

namespace {

// The values of CUresult.
constexpr u32 ILLEGAL_ADDRESS = 700, ASSERT = 710, STACK_ERROR = 714, MISALIGNED_ADDRESS = 716, LAUNCH_FAILED = 719;

[[noreturn, gnu::always_inline]] void stop(u32 result) {
  if (!__redrtc_faults)
    __builtin_trap();
  __atomic_store_n(&__redrtc_faults->result, result, __ATOMIC_RELEASE);
  __builtin_amdgcn_endpgm();
}

// Counts bytes, and writes them once it has a place.
struct Message {
  char *place;
  u32 size;

  [[gnu::always_inline]] Message &operator<<(const char *text) {
    for (; *text; ++text, ++size)
      if (place)
        place[size] = *text;
    return *this;
  }

  [[gnu::always_inline]] Message &operator<<(u32 number) {
    for (u32 rest = number; ++size, rest /= 10;) {
    }
    for (u32 end = size; place && (place[--end] = '0' + number % 10, number /= 10);) {
    }
    return *this;
  }
};

} // namespace

extern "C" {

[[noreturn, gnu::cold, gnu::noinline]] void __assert_fail(const char *condition, const char *file, u32 line,
                                                          const char *function) {
  Faults *faults = __redrtc_faults;
  Message message{nullptr, 0};
#pragma nounroll
  for (int pass = 0; faults && pass < 2; ++pass) {
    message << file << ":" << line << ": " << function << ": block: [" << __builtin_amdgcn_workgroup_id_x() << ","
            << __builtin_amdgcn_workgroup_id_y() << "," << __builtin_amdgcn_workgroup_id_z() << "], thread: ["
            << __builtin_amdgcn_workitem_id_x() << "," << __builtin_amdgcn_workitem_id_y() << ","
            << __builtin_amdgcn_workitem_id_z() << "] Assertion `" << condition << "` failed.\n";
    if (message.place || __atomic_load_n(&faults->used, __ATOMIC_RELAXED) >= faults->capacity)
      break;
    u64 start = __scoped_atomic_fetch_add(&faults->used, message.size, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    if (start + message.size > faults->capacity)
      break;
    message = {faults->messages + start, 0};
  }
  stop(ASSERT);
}

[[noreturn]] void __assertfail(const char *condition, const char *file, u32 line, const char *function, u64) {
  __assert_fail(condition, file, line, function);
}

[[noreturn, gnu::cold]] void __redrtc_trap() { stop(LAUNCH_FAILED); }

[[noreturn, gnu::always_inline]] void __redrtc_bad_address() { stop(ILLEGAL_ADDRESS); }

[[noreturn, gnu::always_inline]] void __redrtc_misaligned_address() { stop(MISALIGNED_ADDRESS); }

// It must need no stack of its own.
[[gnu::always_inline]] void __redrtc_check_stack(u32 needed, u32 size) {
  if (__builtin_expect(needed > size, false))
    stop(STACK_ERROR);
}

// For a recursive function whose threads can only meet if their warps or waves lie in one row of the block.
[[noreturn, gnu::cold]] void __redrtc_refuse_block(u32 multiple) {
  __assert_fail(multiple == 32 ? "blockDim.x % 32 == 0" : "blockDim.x % 64 == 0", "redrtc", 0,
                "a recursive function that synchronises");
}

[[noreturn]] void __cxa_pure_virtual() { __redrtc_trap(); }
[[noreturn]] void __cxa_deleted_virtual() { __redrtc_trap(); }
}
