//@ buffer x i64 = edges 16777217 16777219 9007199254740993
//@ buffer singles f32[int unsigned long unsigned_long][#x]
//@ buffer doubles f64[long unsigned_long][#x]
//@ launch convert<<<1, #x>>>(x, singles, doubles)
//@ expect singles
//@ expect doubles
__global__ void convert(const long long* x, float* singles, double* doubles) {
    int i = threadIdx.x, n = blockDim.x;
    singles[i] = int(x[i]), singles[n + i] = unsigned(x[i]);
    singles[2 * n + i] = x[i], singles[3 * n + i] = (unsigned long long)x[i];
    doubles[i] = x[i], doubles[n + i] = (unsigned long long)x[i];
}

//= Recorded on NVIDIA H200 with NVRTC 13.0
//= singles[int]: 0 1 7 -1 0 -3 -1 -1698898200 2 63 64 65 0 1 1431655800 1698898200 16777216 16777220 1
//= singles[unsigned]: 0 1 7 4294967300 0 4294967300*2 2596069000 2 63 64 65 0 1 1431655800 1698898200 16777216 16777220
//=   1
//= singles[long]: 0 1 7 9.223372e18 -9.223372e18 -3 -1 1.3117685e18 2 63 64 65 4294967300 -9.223372e18 6.148915e18
//=   -1.3117685e18 16777216 16777220 9.007199e15
//= singles[unsigned_long]: 0 1 7 9.223372e18*2 1.8446744e19*2 1.3117685e18 2 63 64 65 4294967300 9.223372e18
//=   6.148915e18 1.7134976e19 16777216 16777220 9.007199e15
//= doubles[long]: 0 1 7 9223372036854776000 -9223372036854776000 -3 -1 1311768467463790300 2 63 64 65 4294967296
//=   -9223372036854776000 6148914691236517000 -1311768467463790300 16777217 16777219 9007199254740992
//= doubles[unsigned_long]: 0 1 7 9223372036854776000*2 18446744073709552000*2 1311768467463790300 2 63 64 65 4294967296
//=   9223372036854776000 6148914691236517000 17134975606245760000 16777217 16777219 9007199254740992
