// A cast still saturates where the optimiser could pair it with a conversion before or after it, or finds its value late.
//@ buffer small i16 = -5 7 -32768 0
//@ buffer x f32 = 3e9 -3e9 nan -2.5
//@ buffer from_small u32[4]
//@ buffer from_table i32[4]
//@ buffer back f32[signed unsigned][4]
//@ launch convert<<<1, 4>>>(small, x, from_small, from_table, back)
//@ expect from_small = 0 7 0 0
//@ expect from_table = 2147483647 -2147483648 1 2147483647
//@ expect back[signed] = 2147483648 2147483648 0 2
//@ expect back[unsigned] = 3e9 0 0 0
__global__ void convert(const short* small, const float* x, unsigned* from_small, int* from_table, float* back) {
    int i = threadIdx.x;
    from_small[i] = unsigned(float(small[i]));
    from_table[i] = int(i == 1 ? -1e20f : i == 2 ? 1.5f : 1e20f);
    back[i] = fabsf(float(int(x[i]))), back[4 + i] = float(unsigned(x[i]));
}
