// HIP 6.3 has no shuffles with a mask, and its warp is the whole wave unless it is given a width.
#ifdef __HIP__
#define SHUFFLE_DOWN(value, delta) __shfl_down(value, delta, 32)
#define SHUFFLE_XOR(value, mask) __shfl_xor(value, mask, 32)
#else
#define SHUFFLE_DOWN(value, delta) __shfl_down_sync(~0u, value, delta)
#define SHUFFLE_XOR(value, mask) __shfl_xor_sync(~0u, value, mask)
#endif
