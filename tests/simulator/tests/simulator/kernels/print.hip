// Built as HIP, so that LLVM itself writes the records of buffered printf.
#define DEVICE extern "C" __attribute__((device))
DEVICE int printf(const char *, ...);

DEVICE void *__printf_alloc(unsigned size) {
    char *buffer = ((char **)__builtin_amdgcn_implicitarg_ptr())[9];
    return buffer + 8 + __atomic_fetch_add((unsigned *)buffer, size, __ATOMIC_RELAXED);
}

extern "C" __attribute__((global)) void print(unsigned long *data) {
    printf("<%d|%*.2f|%s|%lx|100%%>\n", -3, 6, 2.5, "eight ch", data[0]);
    printf(data[0] ? "<inline %c>\n" : "other %c", 'x');
}
