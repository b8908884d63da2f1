//@ buffer a i64 = few_edges
//@ buffer b i64 = 1 7 -3 0x7fffffff 0x123456789
//@ cross a b
//@ buffer narrow i32[quotient remainder unsigned_quotient unsigned_remainder][#a]
//@ buffer wide i64[quotient remainder unsigned_quotient unsigned_remainder][#a]
//@ launch divide<int, unsigned><<<1, #a>>>(a, b, narrow)
//@ launch divide<long long, unsigned long long><<<1, #a>>>(a, b, wide)
//@ expect narrow
//@ expect wide
template <class Signed, class Unsigned> __global__ void divide(const long long* a, const long long* b, Signed* out) {
    int i = threadIdx.x, n = blockDim.x;
    out[i] = Signed(a[i]) / Signed(b[i]);
    out[n + i] = Signed(a[i]) % Signed(b[i]);
    out[2 * n + i] = Unsigned(a[i]) / Unsigned(b[i]);
    out[3 * n + i] = Unsigned(a[i]) % Unsigned(b[i]);
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= narrow[quotient]: 0*5 1 0*4 7 1 -2 0*2 -1 0*9 -3 0 1 0*2 -1 0*4 -1698898186 -242699740 566299395 0 -2
//= narrow[remainder]: 0*6 1*4 0*2 1 7*2 0 -1*4 0*6 -3 0 -3*2 0 -1*4 0 -6 -1 -1698898186 -515396088
//= narrow[unsigned_quotient]: 0*5 1 0*4 7 1 0*3 -1 613566756 1 2 7 0*5 -3 613566756 1*2 7 -1 613566756 1 2 7
//=   -1698898186 370867015 0 1 4
//= narrow[unsigned_remainder]: 0*6 1*4 0*2 7*3 0 3 2 1 152709952 0*6 1 0 2147483646 152709950 0 3 2 1 152709952 0 5
//=   -1698898186 448585463 229064914
//= wide[quotient]: 0*5 1 0*4 7 1 -2 0*2 9223372036854775807 1317624576693539401 -3074457345618258602 4294967298
//=   1887436800 -9223372036854775808 -1317624576693539401 3074457345618258602 -4294967298 -1887436800 -3 0 1 0*2 -1 0*4
//=   1311768467463790326 187395495351970046 -437256155821263442 610839793 268435456
//= wide[remainder]: 0*6 1*4 0*2 1 7*2 0*2 1*2 1266679807 0 -1 -2*2 -1266679808 0 -3 0 -3*2 0 -1*4 0 4 0 1059425255
//=   180150006
//= wide[unsigned_quotient]: 0*5 1 0*4 7 1 0*3 9223372036854775807 1317624576693539401 0 4294967298 1887436800
//=   -9223372036854775808 1317624576693539401 0 4294967298 1887436800 -3 2635249153387078801 1 8589934596 3774873600 -1
//=   2635249153387078802 1 8589934596 3774873600 1311768467463790326 187395495351970046 0 610839793 268435456
//= wide[unsigned_remainder]: 0*6 1*4 0*2 7*3 0*2 9223372036854775807 1 1266679807 0 1 -9223372036854775808 2 1266679808
//=   0 6 0 1 2533359613 0 1 2 3 2533359615 0 4 1311768467463790326 1059425255 180150006
