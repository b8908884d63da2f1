/* Does what its arguments say, in order: `redrtc=FILE` and `hiprtc=FILE` open a library and compile with it,
 * `llvm=FILE` opens an LLVM and uses it, and `close` closes the last of them. */
#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static void *library;

static void *function(const char *prefix, const char *rest) {
  char name[100];
  snprintf(name, sizeof name, "%s%s", prefix, rest);
  void *found = dlsym(library, name);
  assert(found);
  return found;
}

static void compile(const char *prefix, const char *option) {
  int (*create)(void **, const char *, const char *, int, void *, void *) = function(prefix, "CreateProgram");
  int (*build)(void *, int, const char **) = function(prefix, "CompileProgram");
  int (*destroy)(void **) = function(prefix, "DestroyProgram");
  void *program;
  assert(create(&program, "__global__ void k(float *p) { *p = 1; }", "a.cu", 0, NULL, NULL) == 0);
  assert(build(program, 1, &option) == 0 && destroy(&program) == 0);
}

static void use_llvm(void) {
  void *(*create)(const char *) = function("LLVM", "ModuleCreateWithName");
  char *(*print)(void *) = function("LLVM", "PrintModuleToString");
  assert(strstr(print(create("theirs")), "theirs"));
}

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++) {
    if (strcmp(arguments[i], "close") == 0) {
      assert(dlclose(library) == 0);
      continue;
    }
    library = dlopen(strchr(arguments[i], '=') + 1, RTLD_NOW | RTLD_GLOBAL);
    assert(library);
    if (*arguments[i] == 'r') compile("nvrtc", "-arch=sm_80");
    else if (*arguments[i] == 'h') compile("hiprtc", "--offload-arch=gfx1100");
    else use_llvm();
  }
}
