// malloc and new: a next-fit list of blocks under one lock. Freeing only clears a flag; a search joins free neighbours.

#include "types.h"

// A header, then the block's memory. Sizes count headers. Size 0, as in fresh memory, is the free rest of the heap.
struct alignas(16) Block {
  u64 size;
  u32 taken;
  // In the header before over-aligned memory: how far back the real header is.
  u32 padding;
};

// Zeroed by the loader, which sets the capacity. Stored images rely on this layout.
struct alignas(16) Heap {
  u64 capacity_bytes, rover;
  u32 lock;
};

extern "C" {
// Where our loader has put the context's heap. Without it, the module has one of CUDA's default size.
Heap *__redrtc_heap;
}

namespace {

constexpr u64 DEFAULT_BYTES = 8 << 20;
struct {
  Heap heap;
  Block blocks[DEFAULT_BYTES / sizeof(Block)];
} own;

bool is_free(Block &block) { return !__scoped_atomic_load_n(&block.taken, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE); }

Block *search(Heap &heap, u64 capacity, u64 size) {
  Block *blocks = reinterpret_cast<Block *>(&heap + 1);
  u64 starts[] = {heap.rover, 0};
  for (u64 at : starts) {
    for (u64 end; at < capacity; at = end) {
      for (end = at; end < capacity && end - at < size && is_free(blocks[end]);)
        end = blocks[end].size ? end + blocks[end].size : capacity;
      if (end == at)
        end += blocks[at].size;
      else if (end - at >= size) {
        if (at + size < end)
          blocks[at + size] = {end - at - size, false, 0};
        blocks[at] = {size, true, 0};
        heap.rover = at + size;
        return blocks + at;
      }
    }
  }
  return nullptr;
}

[[gnu::noinline]] void *allocate(u64 bytes) {
  Heap &heap = __redrtc_heap ? *__redrtc_heap : own.heap;
  u64 capacity = (__redrtc_heap ? heap.capacity_bytes : DEFAULT_BYTES) / sizeof(Block);
  u64 size = 1 + bytes / sizeof(Block) + (bytes % sizeof(Block) != 0);
  u32 lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  Block *block = nullptr;
  // One lane at a time: lanes of a wave cannot wait for each other.
  for (u64 waiting = __builtin_amdgcn_ballot_w64(true); waiting; waiting &= waiting - 1) {
    if (lane == u32(__builtin_ctzll(waiting))) {
      while (__scoped_atomic_exchange_n(&heap.lock, 1, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE))
        __builtin_amdgcn_s_sleep(1);
      block = search(heap, capacity, size);
      __scoped_atomic_store_n(&heap.lock, 0, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
    }
    __builtin_amdgcn_wave_barrier();
  }
  return block ? block + 1 : nullptr;
}

} // namespace

extern "C" {

void *malloc(u64 bytes) { return allocate(bytes); }

void *__nv_aligned_device_malloc(u64 bytes, u64 alignment) {
  if (!alignment || (alignment & (alignment - 1)) || (alignment >> 32) || bytes + alignment < bytes)
    return nullptr;
  auto memory = static_cast<Block *>(allocate(bytes + alignment));
  u32 padding = -reinterpret_cast<u64>(memory) % alignment / sizeof(Block);
  if (padding)
    memory[padding - 1].padding = padding;
  return memory + padding;
}

void free(void *memory) {
  if (!memory)
    return;
  Block *header = static_cast<Block *>(memory) - 1;
  __scoped_atomic_store_n(&(header - header->padding)->taken, 0, __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}
}

namespace std {
enum class align_val_t : u64 {};
}

void *operator new(u64 bytes) { return malloc(bytes); }
void *operator new[](u64 bytes) { return malloc(bytes); }
void *operator new(u64 bytes, std::align_val_t to) { return __nv_aligned_device_malloc(bytes, u64(to)); }
void *operator new[](u64 bytes, std::align_val_t to) { return __nv_aligned_device_malloc(bytes, u64(to)); }
void operator delete(void *memory) noexcept { free(memory); }
void operator delete[](void *memory) noexcept { free(memory); }
void operator delete(void *memory, u64) noexcept { free(memory); }
void operator delete[](void *memory, u64) noexcept { free(memory); }
void operator delete(void *memory, std::align_val_t) noexcept { free(memory); }
void operator delete[](void *memory, std::align_val_t) noexcept { free(memory); }
void operator delete(void *memory, u64, std::align_val_t) noexcept { free(memory); }
void operator delete[](void *memory, u64, std::align_val_t) noexcept { free(memory); }
