// Two spellings of one instance both give a name that loads.
//@ buffer size i32[1] = 0
//@ launch f<complex<double>><<<1, 1>>>(size)
//@ launch f<complex<double> ><<<1, 1>>>(size)
//@ expect size = 32
template <class T> struct complex {
    T real, imaginary;
};

template <class T> __global__ void f(int* size) { *size += sizeof(T); }
