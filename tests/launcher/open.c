// open SYMBOL LIBRARY...: opens each library, and prints the file in which it finds the symbol, or "absent".
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    for (int i = 2; i < count; i++) {
        void *library = dlopen(arguments[i], RTLD_NOW);
        Dl_info found;
        if (!library)
            puts("absent");
        else
            puts(dladdr(dlsym(library, arguments[1]), &found) ? found.dli_fname : "no symbol");
    }
    return 0;
}
