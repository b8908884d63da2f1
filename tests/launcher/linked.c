// Needs NVRTC through its dynamic section, and prints the file that provides it.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int nvrtcVersion(int *major, int *minor);

int main(void) {
    int major, minor;
    Dl_info found;
    return nvrtcVersion(&major, &minor) || !dladdr((void *)nvrtcVersion, &found) || puts(found.dli_fname) < 0;
}
