// memcpy and memset at odd addresses, with lengths known only at run time.
//@ buffer in u8 = 0..40
//@ buffer out u8[48] = 99
//@ launch copy<<<1, 1>>>(in+3, out+1, u64:37, u64:7)
//@ expect out = 99 3..40 255*7 99*3
__global__ void copy(const char* in, char* out, size_t copied, size_t filled) {
    memcpy(out, in, copied);
    memset(out + copied, -1, filled);
}
