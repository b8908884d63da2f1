// PTX's barriers in shared memory, its bulk copies, and the shared memory that NVIDIA's driver reserves.

#include "ptx_rounding.h"

using Barrier = __attribute__((address_space(3))) u64*;

// From its lowest bit, a barrier holds the pending arrivals, the outstanding bytes, the expected arrivals and two
// flags. Before compute capability 9.0 cuda_awbarrier.h uses counts of up to 30 bits; such a barrier is wide, and has
// no bytes. Those can be negative, so they have a bias.
constexpr int BYTES = 20, WIDE = 62, PHASE = 63;
constexpr u64 NO_BYTES = u64(1) << (BYTES + 20);

static bool is_wide(u64 state) { return state >> WIDE & 1; }
static int expected_at(u64 state) { return is_wide(state) ? 31 : 41; }
static u64 low_bits(u64 value, int count) { return value & ((u64(1) << count) - 1); }
static Barrier barrier_at(u32 address) { return Barrier(u64(address)); }

static u64 read(u32 address) {
    return __scoped_atomic_load_n(barrier_at(address), __ATOMIC_ACQUIRE, __MEMORY_SCOPE_WRKGRP);
}

static u64 add(u32 address, u64 change) {
    return __scoped_atomic_fetch_add(barrier_at(address), change, __ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP);
}

PTX_FUNCTION void __redrtc_mbarrier_init(u32 address, u32 count) {
    u64 state = count >> BYTES ? u64(1) << WIDE : NO_BYTES;
    state |= u64(count) << expected_at(state) | count;
    __scoped_atomic_store_n(barrier_at(address), state, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}

// Gives the earlier state. Nobody may arrive for the next phase before this one is seen to end, so ending it can be a
// second step.
PTX_FUNCTION u64 __redrtc_mbarrier_update(u32 address, u32 arrivals, u32 drops, int bytes) {
    u64 change = (u64(bytes) << BYTES) - arrivals;
    if (drops != 0) change -= u64(drops) << expected_at(read(address));
    u64 before = add(address, change), after = before + change;
    if (low_bits(after, expected_at(after)) == (is_wide(after) ? 0 : NO_BYTES))
        add(address, u64(1) << PHASE | low_bits(after, WIDE) >> expected_at(after));
    return before;
}

PTX_FUNCTION u32 __redrtc_mbarrier_pending(u64 state) { return low_bits(state, is_wide(state) ? 31 : BYTES); }

PTX_FUNCTION u32 __redrtc_mbarrier_parity(u64 state) { return state >> PHASE; }

PTX_FUNCTION u32 __redrtc_mbarrier_current_parity(u32 address) { return read(address) >> PHASE; }

// The addresses and the size are multiples of 16.
PTX_FUNCTION void __redrtc_copy_bulk(void* to, const void* from, u32 bytes) {
    using Piece = u32 __attribute__((vector_size(16)));
    for (u32 index = 0; index < bytes / 16; index++)
        static_cast<Piece*>(to)[index] = static_cast<const Piece*>(from)[index];
}

// Cooperative groups keep the barriers and values of tiles larger than a warp here.
PTX_FUNCTION u32 __redrtc_reserved_shared() {
    static __attribute__((address_space(3), loader_uninitialized)) u64 reserved[36];
    return u32(u64(reserved));
}
