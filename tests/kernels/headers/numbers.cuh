// Each thread has one column of a buffer with named rows, and fills it from the top.
template <class T> struct Column {
    T* next;
    __device__ Column(T* buffer) : next(buffer + threadIdx.x) {}
    template <class... Values> __device__ void operator()(Values... values) {
        ((*next = values, next += blockDim.x), ...);
    }
};

// Packs truth values, the first into the highest bit.
template <class... Truths> __device__ unsigned flags(Truths... truths) {
    unsigned bits = 0;
    ((bits = bits << 1 | bool(truths)), ...);
    return bits;
}
