// Threads insert 32 distinct keys three times each, by compare-and-swap with linear probing.
//@ buffer keys u64[96] = 1000..1224:7
//@ buffer slots u64[64] = 0
//@ buffer counts u32[64] = 0
//@ buffer found u32[32]
//@ launch insert<<<2, 48>>>(keys, slots, counts)
//@ launch look_up<<<1, 32>>>(keys, slots, counts, found)
//@ expect found = 3
using Key = unsigned long long;

__device__ unsigned home(Key key) { return key * 0x9e3779b97f4a7c15ull >> 60; }

__global__ void insert(const Key* keys, Key* slots, unsigned* counts) {
    Key key = keys[blockIdx.x * blockDim.x + threadIdx.x];
    for (unsigned slot = home(key);; slot = (slot + 1) % 64) {
        Key owner = atomicCAS(&slots[slot], 0, key);
        if (owner == 0 || owner == key) {
            atomicAdd(&counts[slot], 1);
            return;
        }
    }
}

__global__ void look_up(const Key* keys, const Key* slots, const unsigned* counts, unsigned* found) {
    unsigned slot = home(keys[threadIdx.x]);
    while (slots[slot] != keys[threadIdx.x] && slots[slot] != 0) slot = (slot + 1) % 64;
    found[threadIdx.x] = counts[slot];
}
