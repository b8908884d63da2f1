// PTX's barriers in shared memory, its bulk copies, and the shared memory that NVIDIA's driver reserves.

#include "ptx_rounding.h"

using Barrier = __attribute__((address_space(3))) u64*;

// The fields of a barrier. The count of outstanding bytes may be negative, so it has a bias.
constexpr int PENDING = 0, EXPECTED = 21, BYTES = 42, PHASE = 63;
constexpr u64 FIELD = (1 << 21) - 1, NO_BYTES = 1 << 20;

static Barrier barrier_at(u32 address) { return Barrier(u64(address)); }

static u64 add(u32 address, u64 change) {
    return __scoped_atomic_fetch_add(barrier_at(address), change, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP);
}

PTX_FUNCTION void __redrtc_mbarrier_init(u32 address, u32 count) {
    u64 state = u64(count) << PENDING | u64(count) << EXPECTED | NO_BYTES << BYTES;
    __scoped_atomic_store_n(barrier_at(address), state, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

// Gives the earlier state. Nobody may arrive for the next phase before this one is seen to end, so ending it can be a
// second step.
PTX_FUNCTION u64 __redrtc_mbarrier_update(u32 address, u32 arrivals, u32 drops, int bytes) {
    u64 change = (u64(bytes) << BYTES) - (u64(drops) << EXPECTED) - (u64(arrivals) << PENDING);
    u64 before = add(address, change), after = before + change;
    if ((after >> PENDING & FIELD) == 0 && (after >> BYTES & FIELD) == NO_BYTES)
        add(address, u64(1) << PHASE | (after >> EXPECTED & FIELD) << PENDING);
    return before;
}

PTX_FUNCTION u32 __redrtc_mbarrier_pending(u64 state) { return state >> PENDING & FIELD; }

PTX_FUNCTION u32 __redrtc_mbarrier_parity(u64 state) { return state >> PHASE; }

PTX_FUNCTION u32 __redrtc_mbarrier_current_parity(u32 address) {
    return __scoped_atomic_load_n(barrier_at(address), __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP) >> PHASE;
}

// The addresses and the size are multiples of 16.
PTX_FUNCTION void __redrtc_copy_bulk(void* to, const void* from, u32 bytes) {
    using Piece = u32 __attribute__((vector_size(16)));
    for (u32 index = 0; index < bytes / 16; index++) static_cast<Piece*>(to)[index] = static_cast<const Piece*>(from)[index];
}

// Cooperative groups keep the barriers and values of tiles larger than a warp here.
PTX_FUNCTION u32 __redrtc_reserved_shared() {
    static __attribute__((address_space(3), loader_uninitialized)) u64 reserved[36];
    return u32(u64(reserved));
}
