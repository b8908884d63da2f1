// The parts of the C and C++ libraries that are built in.

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long clock_t;
#define NULL 0

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#if __cplusplus >= 201103L
#define __REDRTC_NOEXCEPT noexcept
#else
#define __REDRTC_NOEXCEPT throw()
#endif

extern "C" {
int printf(const char *, ...);
int vprintf(const char *, va_list);
void *malloc(size_t);
void *__nv_aligned_device_malloc(size_t size, size_t alignment);
void free(void *);
void __assertfail(const char *message, const char *file, unsigned line, const char *function, size_t character_size);
}

__REDRTC_CXX void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
__REDRTC_CXX void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

// Clang declares the replaceable forms, and bridge/finish.cpp defines them.
__REDRTC_INLINE void *operator new(size_t, void *place) __REDRTC_NOEXCEPT { return place; }
__REDRTC_INLINE void *operator new[](size_t, void *place) __REDRTC_NOEXCEPT { return place; }
__REDRTC_INLINE void operator delete(void *, void *) __REDRTC_NOEXCEPT {}
__REDRTC_INLINE void operator delete[](void *, void *) __REDRTC_NOEXCEPT {}

namespace std {

#if __cplusplus >= 201703L
enum class align_val_t : size_t {};
#endif

#ifdef __NV_BUILTIN_MOVE_FORWARD
template <class T> __REDRTC_INLINE constexpr __remove_reference_t(T) &&move(T &&value) noexcept {
  return static_cast<__remove_reference_t(T) &&>(value);
}
template <class T> __REDRTC_INLINE constexpr T &&forward(__remove_reference_t(T) & value) noexcept {
  return static_cast<T &&>(value);
}
template <class T> __REDRTC_INLINE constexpr T &&forward(__remove_reference_t(T) && value) noexcept {
  return static_cast<T &&>(value);
}
#endif

#ifdef __NV_BUILTIN_INITIALIZER_LIST
template <class T> class initializer_list {
  const T *__first;
  size_t __count;

public:
  typedef T value_type;
  typedef const T &reference, &const_reference;
  typedef const T *iterator, *const_iterator;
  typedef size_t size_type;

  constexpr initializer_list() noexcept : __first(nullptr), __count(0) {}
  constexpr size_t size() const noexcept { return __count; }
  constexpr const T *begin() const noexcept { return __first; }
  constexpr const T *end() const noexcept { return __first + __count; }
};
#endif

} // namespace std

#undef __REDRTC_NOEXCEPT
