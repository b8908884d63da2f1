// libnvJitLink. The result codes are those that NVIDIA's library gives.

#include <nvJitLink.h>

#include "linking.h"

#define ARCH "-arch=sm_80"
#define CREATE(handle, ...) \
  nvJitLinkCreate(handle, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), (const char *[]){__VA_ARGS__})
#define GET(what, handle) ({                              \
  Image got;                                              \
  OK(nvJitLinkGet##what##Size(handle, &got.size));        \
  got.bytes = calloc(got.size + 1, 1);                    \
  OK(nvJitLinkGet##what(handle, got.bytes));              \
  got;                                                    \
})

static nvJitLinkResult add(nvJitLinkHandle handle, nvJitLinkInputType kind, Image image) {
  return nvJitLinkAddData(handle, kind, image.bytes, image.size, "unit");
}

static void outputs(void) {
  nvJitLinkHandle handle;
  size_t size;
  save("a unit", (Image){(char *)CALLEE_PTX, strlen(CALLEE_PTX)});
  OK(CREATE(&handle, ARCH, "-lto", "-time", "-O3", "-kernels-used=k"));
  OK(add(handle, NVJITLINK_INPUT_ANY, compile(CALLER, PTX, RDC)));
  OK(nvJitLinkAddFile(handle, NVJITLINK_INPUT_PTX, "a unit"));
  EQUAL(nvJitLinkGetLinkedCubinSize(handle, &size), NVJITLINK_ERROR_INTERNAL);
  OK(nvJitLinkComplete(handle));
  EQUAL(result_of(GET(LinkedCubin, handle).bytes), 74);
  EQUAL(result_of(GET(LinkedPtx, handle).bytes), 74);
  EQUAL(GET(ErrorLog, handle).size, 0);
  Image notes = GET(InfoLog, handle);
  TRUE(strstr(notes.bytes, "link time") && notes.size == strlen(notes.bytes) + 1);
  OK(nvJitLinkDestroy(&handle));
  TRUE(!handle);
}

static void in_steps(void) {
  nvJitLinkHandle first, second;
  OK(CREATE(&first, ARCH, "-r", "-lto"));
  OK(add(first, NVJITLINK_INPUT_PTX, compile(CALLER, PTX, RDC)));
  OK(nvJitLinkComplete(first));
  OK(CREATE(&second, "-arch=compute_80", "-lto", "-ptx"));
  OK(add(second, NVJITLINK_INPUT_LTOIR, GET(LinkedLTOIR, first)));
  OK(add(second, NVJITLINK_INPUT_CUBIN, compile(CALLEE, CUBIN, RDC)));
  OK(nvJitLinkComplete(second));
  EQUAL(result_of(GET(LinkedPtx, second).bytes), 74);
}

static void option_strings(void) {
  const char *flush[] = {"-ftz=0", "-ftz=1", "-ftz=false", "-ftz=true"};
  Image unit = compile(HALVE, PTX, RDC);
  nvJitLinkHandle handle;
  for (int index = 0; index < 4; index++) {
    OK(CREATE(&handle, ARCH, "-Xptxas=-v", flush[index]));
    OK(add(handle, NVJITLINK_INPUT_PTX, unit));
    OK(nvJitLinkComplete(handle));
    EQUAL(result_of(GET(LinkedCubin, handle).bytes), index % 2 ? 0 : LEAST_NORMAL / 2);
    TRUE(GET(InfoLog, handle).size);
  }
  EQUAL(CREATE(&handle, "-lto"), NVJITLINK_ERROR_MISSING_ARCH);
  EQUAL(CREATE(&handle, "-arch=compute_80"), NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS);
  EQUAL(CREATE(&handle, ARCH, "-ptx"), NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS);
  EQUAL(CREATE(&handle, "-arch=gfx1"), NVJITLINK_ERROR_UNRECOGNIZED_ARCH);
  const char *wrong[] = {"-bad", "-ftz", "-O", "-O=3", "-g1", "--arch=sm_80", "-device-stack-protector"};
  for (int index = 0; index < 7; index++) {
    EQUAL(CREATE(&handle, ARCH, wrong[index]), NVJITLINK_ERROR_UNRECOGNIZED_OPTION);
    TRUE(strstr(GET(ErrorLog, handle).bytes, wrong[index]));
    OK(nvJitLinkDestroy(&handle));
  }
}

static void failures(void) {
  nvJitLinkHandle handle, stale;
  Image junk = {"junk", 5}, caller = compile(CALLER, PTX, RDC);
  size_t size;
  EQUAL(nvJitLinkCreate(NULL, 0, NULL), NVJITLINK_ERROR_NULL_INPUT);
  EQUAL(nvJitLinkCreate(&handle, 1, NULL), NVJITLINK_ERROR_NULL_INPUT);
  OK(CREATE(&handle, ARCH));
  EQUAL(add(handle, NVJITLINK_INPUT_PTX, junk), NVJITLINK_ERROR_INCORRECT_INPUT_TYPE);
  EQUAL(add(handle, NVJITLINK_INPUT_ANY, junk), NVJITLINK_ERROR_UNRECOGNIZED_INPUT);
  EQUAL(add(handle, NVJITLINK_INPUT_NONE, caller), NVJITLINK_ERROR_INCORRECT_INPUT_TYPE);
  EQUAL(add(handle, NVJITLINK_INPUT_LTOIR, caller), NVJITLINK_ERROR_LTO_NOT_ENABLED);
  EQUAL(add(handle, NVJITLINK_INPUT_PTX, (Image){(char *)BROKEN_PTX, sizeof BROKEN_PTX}), NVJITLINK_ERROR_PTX_COMPILE);
  EQUAL(nvJitLinkAddFile(handle, NVJITLINK_INPUT_PTX, "absent"), NVJITLINK_ERROR_INVALID_INPUT);
  OK(add(handle, NVJITLINK_INPUT_PTX, caller));
  EQUAL(nvJitLinkComplete(handle), NVJITLINK_ERROR_INTERNAL);
  TRUE(strstr(GET(ErrorLog, handle).bytes, "twice"));
  EQUAL(nvJitLinkGetLinkedPtxSize(handle, &size), NVJITLINK_ERROR_INVALID_INPUT);
  stale = handle;
  OK(nvJitLinkDestroy(&handle));
  EQUAL(nvJitLinkDestroy(&handle), NVJITLINK_ERROR_NULL_INPUT);
  EQUAL(nvJitLinkComplete(NULL), NVJITLINK_ERROR_NULL_INPUT);
  EQUAL(nvJitLinkComplete(stale), NVJITLINK_ERROR_INVALID_INPUT);
  EQUAL(nvJitLinkDestroy(&stale), NVJITLINK_ERROR_INVALID_INPUT);
}

int main(int argc, char **argv) {
  CHECK(outputs);
  CHECK(in_steps);
  CHECK(option_strings);
  CHECK(failures);
  return 2;
}
