// printf, through the buffer that the HIP runtime prints after the kernel ends. Unlike host calls, it needs no PCIe
// atomics. A record is its size shifted left by two, the format, and then each argument: a number as eight bytes, a
// string in full. The format and the strings are padded to eight bytes.

#include "types.h"

namespace {

struct Buffer {
  u32 used, capacity;
  char records[];
};
constexpr u32 BUFFER_AMONG_HIDDEN_ARGUMENTS = 72;

// Counts bytes, and writes them once it has a place.
struct Writer {
  char *place;
  u32 size;

  void number(u64 value) {
    if (place)
      __builtin_memcpy(__builtin_assume_aligned(place + size, 4), &value, 8);
    size += 8;
  }

  void string(const char *text) {
    u32 length = 0;
    do {
      if (place)
        place[size + length] = text[length];
    } while (text[length++]);
    size += (length + 7) & ~7u;
  }
};

template <class T> T next(const char *&arguments) {
  arguments += -reinterpret_cast<u64>(arguments) % sizeof(T);
  T value = *reinterpret_cast<const T *>(arguments);
  arguments += sizeof(T);
  return value;
}

// Writes the argument of one conversion, and says whether `letter` ends a conversion.
bool convert(char letter, bool wide, const char *&arguments, Writer &writer) {
  switch (letter) {
  case 'd': case 'i': case 'o': case 'u': case 'x': case 'X': case 'c':
    writer.number(wide && letter != 'c' ? next<u64>(arguments) : next<u32>(arguments));
    return true;
  case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A': case 'p': case 'n':
    writer.number(next<u64>(arguments));
    return true;
  case 's': {
    const char *text = next<const char *>(arguments);
    writer.string(text ? text : "(null)");
    return true;
  }
  default:
    return false;
  }
}

// Gives the number of arguments, as CUDA's printf does.
int write_record(const char *format, const char *arguments, Writer &writer) {
  int count = 0;
  bool in_conversion = false, wide = false;
  writer.string(format);
  for (; char letter = *format; ++format) {
    if (!in_conversion) {
      in_conversion = letter == '%' && format[1] != '%';
      format += letter == '%' && !in_conversion;
      wide = false;
    } else if (letter == '*') {
      writer.number(next<int>(arguments));
      ++count;
    } else if (convert(letter, wide, arguments, writer)) {
      in_conversion = false;
      ++count;
    } else {
      wide |= letter == 'l' || letter == 'z' || letter == 'j' || letter == 't';
    }
  }
  return count;
}

// Gives null if the buffer is full; the runtime trusts `used`, so that must never pass the capacity.
char *reserve(u32 size) {
  auto hidden = (const char *)__builtin_amdgcn_implicitarg_ptr();
  Buffer *buffer = *reinterpret_cast<Buffer *const *>(hidden + BUFFER_AMONG_HIDDEN_ARGUMENTS);
  if (!buffer)
    return nullptr;
  u32 used = __atomic_load_n(&buffer->used, __ATOMIC_RELAXED);
  do {
    if (size > buffer->capacity - used)
      return nullptr;
  } while (!__scoped_atomic_compare_exchange_n(&buffer->used, &used, used + size, false, __ATOMIC_RELAXED,
                                               __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE));
  return buffer->records + used;
}

} // namespace

// The back end asks the runtime for a buffer if a function of this name outlives optimisation.
extern "C" [[gnu::noinline]] int __redrtc_print(const char *format, const char *arguments) {
  Writer measure{nullptr, 4};
  int count = write_record(format, arguments, measure);
  // HIP 6 copies four bytes too many into a block of the contents' size. At a multiple of 16, malloc has left room.
  u32 size = 4 + ((measure.size - 4 + 15) & ~15u);
  if (char *record = reserve(size)) {
    *reinterpret_cast<u32 *>(record) = size << 2;
    Writer writer{record, 4};
    write_record(format, arguments, writer);
  }
  return count;
}

extern "C" int vprintf(const char *format, const char *arguments) {
  return format ? __redrtc_print(format, arguments) : -1;
}
