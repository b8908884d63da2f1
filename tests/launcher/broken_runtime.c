// A HIP runtime that hangs or aborts as it starts.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int hipInit(unsigned flags) {
    fputs("the runtime's last words\n", stderr);
    if (getenv("HANG"))
        pause();
    abort();
    return flags;
}
