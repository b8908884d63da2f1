// Programs read memory through pointers of another type and count on seeing their own stores.
//@ buffer word b32[1]
//@ buffer out b32[2]
//@ launch pun<<<1, 1>>>(word, word, out)
//@ expect out = 0x3f800000 0x3f800007
__global__ void pun(int* integer, float* real, int* out) {
    *integer = 5;
    *real = 1;
    int first = *integer;
    *reinterpret_cast<short*>(real) = 7;
    out[1] = *integer, out[0] = first;
}
