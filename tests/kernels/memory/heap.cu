//@ buffer intact i32[256]
//@ launch churn<<<2, 128>>>(intact)
//@ expect intact = 3
//@ buffer large i32[5]
//@ launch whole_heap<<<1, 1>>>(large)
//@ expect large = 1 1 1 1 1
__global__ void churn(int* intact) {
    int id = blockIdx.x * blockDim.x + threadIdx.x, rounds = 0;
    for (int round = 0; round < 3; round++) {
        int count = 1 + (id * 7 + round * 13) % 23;
        volatile int* block = (int*)malloc(count * sizeof(int));
        for (int i = 0; i < count; i++) block[i] = id;
        __syncthreads();
        bool own = (size_t)block % 16 == 0;
        for (int i = 0; i < count; i++) own &= block[i] == id;
        rounds += own;
        free((void*)block);
    }
    intact[id] = rounds;
}

// The small blocks of the launch before must have been joined again.
__global__ void whole_heap(int* large) {
    void* volatile first = malloc(5 << 20);
    void* volatile second = malloc(5 << 20);
    large[0] = first != nullptr;
    large[1] = second == nullptr;
    free(first);
    free(second);
    void* volatile aligned = __nv_aligned_device_malloc(5 << 20, 256);
    large[2] = aligned != nullptr && (size_t)aligned % 256 == 0;
    free(aligned);
    void* volatile again = malloc(5 << 20);
    large[3] = again != nullptr;
    large[4] = malloc(~0ul) == nullptr;
}
