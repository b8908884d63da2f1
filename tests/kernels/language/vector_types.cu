// A float3 takes 12 bytes, so a packed host array is read in place.
//@ buffer points f32 = 1..10
//@ buffer pixels u8 = 1..13
//@ buffer layout u32[size alignment][8]
//@ launch rotate<<<1, 3>>>(points, pixels, layout)
//@ expect points = 2 3 1  5 6 4  8 9 7
//@ expect pixels = 4 3 2 1  8 7 6 5  12 11 10 9
//@ expect layout[size] = 12 8 16 3 4 8 16 12
//@ expect layout[alignment] = 4 8 16 1 4 8 16 4
template <class... T> __device__ void describe(unsigned* layout) {
    int i = 0;
    ((layout[i] = sizeof(T), layout[8 + i++] = alignof(T)), ...);
}

__global__ void rotate(float3* points, uchar4* pixels, unsigned* layout) {
    float3 point = points[threadIdx.x];
    points[threadIdx.x] = make_float3(point.y, point.z, point.x);
    uchar4 pixel = pixels[threadIdx.x];
    pixels[threadIdx.x] = make_uchar4(pixel.w, pixel.z, pixel.y, pixel.x);
    describe<float3, float2, float4, char3, uchar4, short4, double2, dim3>(layout);
}
