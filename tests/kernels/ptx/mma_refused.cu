// Sparse products are refused by name.
//@ unsupported mma_refused.cu(6)
//@ unsupported sparse matrices are not supported
__global__ void kernel(unsigned* x) {
    unsigned a = x[0], b = x[1], selection = x[2];
    asm volatile("mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %2}, {%3, %3}, {%0, %1}, %4, 0;"
                 : "+r"(x[3]), "+r"(x[4]) : "r"(a), "r"(b), "r"(selection));
}
