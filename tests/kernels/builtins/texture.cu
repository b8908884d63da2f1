// A texture fetch that can be reached is refused by name.
//@ unsupported tex2D
__global__ void sample(cudaTextureObject_t texture, float* out) { *out = tex2D<float>(texture, 0.5f, 0.5f); }
