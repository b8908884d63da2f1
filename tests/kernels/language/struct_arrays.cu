// Padded structs in memory, which hold pointers to other buffers.
//@ buffer first i32 = 1 2 3
//@ buffer second i32 = 10 20
//@ buffer lists b8 = {i8:3 first f32:2} {i8:2 second f32:0.5}
//@ buffer sums f32[2]
//@ launch add<<<1, 2>>>(lists, sums)
//@ expect sums = 12 15
struct List {
    char length;
    const int* items;
    float weight;
};

__global__ void add(const List* lists, float* sums) {
    List list = lists[threadIdx.x];
    int sum = 0;
    for (int i = 0; i < list.length; i++) sum += list.items[i];
    sums[threadIdx.x] = sum * list.weight;
}
