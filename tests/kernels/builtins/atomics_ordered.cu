// The atomics that take a memory order and a scope.
//@ buffer cells i32 = 0 0 99 0 -1 0 0 0 0 99 0 -1 0 0
//@ buffer sum f64 = 0
//@ launch update<<<2, 32>>>(cells, sum)
//@ expect cells = 2016 -2016 -5 58 -65536 255 64 2016 -2016 -5 58 -65536 255 64
//@ expect sum = 32
__global__ void update(int* cells, double* sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __nv_atomic_fetch_add(cells, i, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_fetch_sub(cells + 1, i, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_SYSTEM);
    __nv_atomic_fetch_min(cells + 2, i - 5, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_fetch_max(cells + 3, i - 5, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_fetch_and(cells + 4, ~(1 << i % 16), __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_fetch_or(cells + 5, 1 << i % 8, __NV_ATOMIC_CONSUME, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_fetch_xor(cells + 6, i + 1, __NV_ATOMIC_RELAXED);
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_add(cells + 7, i, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_sub(cells + 8, i, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_min(cells + 9, i - 5, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_max(cells + 10, i - 5, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_and(cells + 11, ~(1 << i % 16), __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_or(cells + 12, 1 << i % 8, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_xor(cells + 13, i + 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_add(sum, 0.5, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

//@ buffer cell i64 = 1
//@ buffer seen i64[9]
//@ launch move_values<<<1, 1>>>(cell, seen)
//@ expect seen = 1 2 3 4 0 5 1 1 7
__global__ void move_values(long long* cell, long long* seen) {
    long long three = 3, five = 5, seven = 7, old, expected = 0;
    seen[0] = __nv_atomic_load_n(cell, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_store_n(cell, 2ll, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_THREAD);
    __nv_atomic_load(cell, &old, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    seen[1] = old;
    __nv_atomic_store(cell, &three, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    seen[2] = __nv_atomic_exchange_n(cell, 4ll, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_exchange(cell, &five, &old, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    seen[3] = old;
    seen[4] = __nv_atomic_compare_exchange_n(cell, &expected, 6ll, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE);
    seen[5] = expected;
    seen[6] = __nv_atomic_compare_exchange_n(cell, &expected, 6ll, true, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED);
    expected = 6;
    seen[7] = __nv_atomic_compare_exchange(cell, &expected, &seven, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_SEQ_CST);
    seen[8] = *cell;
}
