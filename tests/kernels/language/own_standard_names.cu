// Without includes, a program may define the standard library's names itself.
//@ buffer out u64[2]
//@ launch widths<<<1, 1>>>(out)
//@ expect out = 8 2147483647
typedef unsigned long long uint64_t;
typedef long long int64_t;
#define INT_MAX 2147483647

namespace std {
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
    typedef T type;
};
}

template <class T> __device__ typename std::enable_if<sizeof(T) == 8, uint64_t>::type width() { return sizeof(T); }

__global__ void widths(uint64_t* out) { out[0] = width<int64_t>(), out[1] = INT_MAX; }
