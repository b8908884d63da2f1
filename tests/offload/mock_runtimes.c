// Prints what a wrapper registers with HIP, CUDA, OpenMP or SYCL. Addresses are printed as their symbols.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

typedef const char *Text;
typedef struct { uint64_t zero; uint16_t version, kind; uint32_t flags; void *address; Text name; uint64_t size, data; void *aux; } Entry;
typedef struct { int magic, version; Text image; } Fat;

static Text symbol(void *address) {
  Dl_info info;
  return address && dladdr(address, &info) && info.dli_sname ? info.dli_sname : "-";
}

#define RUNTIME(p) \
  void *p##RegisterFatBinary(Fat *fat) { printf(#p " %x %d %.24s\n", fat->magic, fat->version, fat->image); return fat; } \
  void p##UnregisterFatBinary(Fat *fat) { printf("unregister %x\n", fat->magic); } \
  int p##RegisterFunction(Fat *fat, void *a, Text b, Text name) { return printf("kernel %s %s\n", symbol(a), name); } \
  void p##RegisterVar(Fat *fat, void *a, Text b, Text name, int external, size_t size, int constant) { \
    printf("variable %s %s extern=%d size=%zu constant=%d\n", symbol(a), name, external, size, constant); } \
  void p##RegisterManagedVar(Fat *fat, void *pointer, int *value, Text name, size_t size, int alignment) { \
    printf("managed %s %s value=%d size=%zu aligned=%d\n", symbol(pointer), name, *value, size, alignment % 4 == 0 && alignment); } \
  void p##RegisterSurface(Fat *fat, void *a, Text b, Text name, int data, int external) { \
    printf("surface %s %s data=%d extern=%d\n", symbol(a), name, data, external); } \
  void p##RegisterTexture(Fat *fat, void *a, Text b, Text name, int data, int normalised, int external) { \
    printf("texture %s %s data=%d normalised=%d extern=%d\n", symbol(a), name, data, normalised, external); }
RUNTIME(__hip)
RUNTIME(__cuda)
void __cudaRegisterFatBinaryEnd(Fat *fat) { puts("end"); }

static void print_entries(const Entry *entry, const Entry *end) {
  for (; entry != end; entry++)
    printf("entry v%d kind=%d flags=%d %s %s size=%lu data=%lu %s\n", entry->version, entry->kind, entry->flags,
           symbol(entry->address), entry->name, entry->size, entry->data, symbol(entry->aux));
}

typedef struct { int count; struct { Text start, end; Entry *first, *last; } *images; Entry *first, *last; } OpenMp;
void __tgt_register_lib(OpenMp *library) {
  for (int i = 0; i < library->count; i++) printf("image %.3s\n", library->images[i].start + 1);
  print_entries(library->first, library->last);
}
void __tgt_unregister_lib(OpenMp *library) { puts("unregister"); }

typedef struct { uint16_t version; uint8_t kind, format; Text triple, compile, link, start, end; Entry *first, *last; void *properties[2]; } SyclImage;
typedef struct { uint16_t version, count; SyclImage *images; } Sycl;
void __sycl_register_lib(Sycl *library) {
  for (SyclImage *image = library->images; image != library->images + library->count; image++) {
    printf("image %.3s kind=%d %s [%s] [%s]\n", image->start + 1, image->kind, image->triple, image->compile, image->link);
    print_entries(image->first, image->last);
  }
}
void __sycl_unregister_lib(Sycl *library) { puts("unregister"); }

extern const Entry lone __attribute__((weak));
int main(void) {
  puts("main");
  if (&lone) print_entries(&lone, &lone + 1);
}
