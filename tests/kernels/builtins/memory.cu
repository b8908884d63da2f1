// Loads and stores with cache hints copy values of each size, and pointers keep their address space.
//@ options -arch=sm_90
//@ buffer from u8 = 150..246
//@ buffer to u8[6][96]
//@ launch copy<char><<<1, 1>>>(from, to)
//@ launch copy<uchar2><<<1, 1>>>(from, to+96)
//@ launch copy<float><<<1, 1>>>(from, to+192)
//@ launch copy<short4><<<1, 1>>>(from, to+288)
//@ launch copy<double2><<<1, 1>>>(from, to+384)
//@ launch copy<long><<<1, 1>>>(from, to+480)
//@ expect to = 150..246
template <class T> __global__ void copy(const T* from, T* to) {
    for (int i = 0; i < 96 / sizeof(T); i += 6) {
        __stwb(to + i, __ldg(from + i));
        __stcg(to + i + 1, __ldca(from + i + 1));
        __stcs(to + i + 2, __ldcg(from + i + 2));
        __stwt(to + i + 3, __ldcs(from + i + 3));
        to[i + 4] = __ldlu(from + i + 4);
        to[i + 5] = __ldcv(from + i + 5);
    }
}

//@ buffer spaces i32[10] = 40
//@ launch classify<<<1, 1>>>(spaces, i32:1)
//@ expect spaces = 40 1 50 4 40 41 42 43 1 40
extern "C" __device__ unsigned __nvvm_get_smem_pointer(void*);
__constant__ int table[2] = {0, 43};

__device__ int space(const void* pointer) {
    return __isGlobal(pointer) | __isShared(pointer) << 1 | __isLocal(pointer) << 2 | __isCtaShared(pointer) << 4 |
           __isClusterShared(pointer) << 5;
}

__global__ void classify(int* out, int one) {
    __shared__ int shared[2];
    int local[2];
    shared[one] = 41;
    local[one] = 42;
    out[1] = space(out);
    out[2] = space(shared + one);
    out[3] = space(local + one);
    out[4] = *(int*)__cvta_global_to_generic(__cvta_generic_to_global(out));
    out[5] = *(int*)__cvta_shared_to_generic(unsigned(__cvta_generic_to_shared(shared)) + 4 * one);
    out[6] = *(int*)__cvta_local_to_generic(__cvta_generic_to_local(local) + 4 * one);
    out[7] = *(int*)__cvta_constant_to_generic(__cvta_generic_to_constant(table) + 4 * one);
    out[8] = __nvvm_get_smem_pointer(shared + one) == __cvta_generic_to_shared(shared + one);
    out[9] = *(int*)__nv_associate_access_property(out, 0x10F0000000000000);
}
