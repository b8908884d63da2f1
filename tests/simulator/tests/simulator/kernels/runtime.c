// Kernels that fault, wait for each other, or need the loader and the stack.
#define LOAD(place) __atomic_load_n(&place, __ATOMIC_ACQUIRE)

KERNEL(write_global) { data[data[0]] = 1; }

KERNEL(read_lds) {
    SHARED volatile u64 shared[64];
    data[0] = shared[data[0]];
}

KERNEL(read_scratch) {
    volatile u64 private[4];
    data[0] = private[data[0]];
}

KERNEL(trap) {
    if (data[0]) __builtin_trap();
}

KERNEL(unknown) {
    if (data[0]) __asm__ volatile("s_ttracedata");
}

__attribute__((amdgpu_flat_work_group_size(1, 64))) KERNEL(small) { data[0] = THREAD; }

KERNEL(wait_for_last_wave) {
    if (THREAD == 255) __atomic_store_n(&data[0], 5, __ATOMIC_RELEASE);
    if (THREAD == 0) {
        while (!LOAD(data[0])) {}
        data[1] = data[0] + 1;
    }
}

KERNEL(wait_for_all_blocks) {
    __atomic_fetch_add(&data[0], 1, __ATOMIC_RELEASE);
    while (LOAD(data[0]) < 6) __builtin_amdgcn_s_sleep(1);
}

static u64 fibonacci(u64 n);
u64 (*volatile indirect)(u64) = fibonacci;
static u64 fibonacci(u64 n) { return n < 2 ? n : indirect(n - 1) + indirect(n - 2); }

KERNEL(recurse) { data[THREAD] = indirect(data[THREAD]); }

__attribute__((visibility("default"))) u64 step = 7;
KERNEL(add_step) { data[BLOCK] += step; }

KERNEL(fused) {
    __attribute__((address_space(1))) float *floats = (__attribute__((address_space(1))) float *)data + 4 * THREAD;
    floats[3] = __builtin_fmaf(floats[0], floats[1], floats[2]);
}

KERNEL(divide) {
    __attribute__((address_space(1))) double *doubles = (__attribute__((address_space(1))) double *)data + 2 * THREAD;
    doubles[0] /= doubles[1];
}

KERNEL(halve_smallest_normal) { data[0] = (union { float f; unsigned u; }){(float)data[0] * 0x1p-127f}.u; }
