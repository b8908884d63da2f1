// A library that the launcher must leave working, whichever part it is given.
#include <unistd.h>

#ifndef AUDIT
// As an allocator: more static thread-local storage than the loader keeps spare. rustc has as much.
static __thread char cache[24 << 10] __attribute__((tls_model("initial-exec")));

char *thread_cache(void) { return cache; }
#endif

// As the user's own audit library.
#ifdef AUDIT
unsigned la_version(unsigned version) { return write(1, "audited\n", 8) < 0 ? 0 : version; }
#endif

// As a copy of NVRTC under another soname.
int nvrtcVersion(int *major, int *minor) { return *major = *minor = 0; }
