// Moves each thread's number between lanes. Row `n` of `data` takes the results of the `n`th way.
#define DPP(control, rows, zero) __builtin_amdgcn_update_dpp(999, own, control, rows, 0xf, zero)

KERNEL(exchange) {
    unsigned own = THREAD;
    unsigned results[] = {
        __builtin_amdgcn_ds_bpermute((own ^ 5) * 4, own),
        __builtin_amdgcn_ds_permute((own + 1) * 4, own),
        __builtin_amdgcn_ds_swizzle(own, 0x101f),
        __builtin_amdgcn_ds_swizzle(own, 0x801b),
        __builtin_amdgcn_ds_swizzle(own, 0x0455),
        __builtin_amdgcn_readlane(own, 7),
        DPP(0x1b, 0xf, 0),
        DPP(0x102, 0xf, 0),
        DPP(0x113, 0xf, 1),
        DPP(0x121, 0x5, 0),
        DPP(0x140, 0xf, 0),
        __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)),
        __builtin_popcountl(__builtin_amdgcn_ballot_w64(own % 4 == 0)),
    };
    for (unsigned row = 0; row < sizeof results / sizeof *results; row++) data[row * 64 + own] = results[row];
}

// LLVM turns these into scans across the wave and one atomic operation.
KERNEL(reduce) {
    SHARED unsigned largest;
    largest = 0;
    BARRIER();
    __scoped_atomic_fetch_add(&data[0], THREAD, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    __scoped_atomic_fetch_max(&largest, THREAD * 37 % 101, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    __scoped_atomic_fetch_add((__attribute__((address_space(1))) double *)&data[2], 0.5, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    BARRIER();
    if (THREAD == 0) data[1] = __atomic_exchange_n(&largest, 0, __ATOMIC_RELAXED);
}
