// What the texture programs share. They print only what is wrong.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda_runtime_api.h>
#include <string>
#include <vector>

#include "request.h"

enum { THREADS = 64 };

static int failures;
static cudaLibrary_t library;
static Request* requests;
static unsigned (*results)[4];

#define GIVES(expected, ...) do { long long got_ = (__VA_ARGS__); \
    if (got_ != (expected) && failures++ < 20) printf("line %d: %s is %lld\n", __LINE__, #__VA_ARGS__, got_); } while (0)
#define OK(...) GIVES(0, __VA_ARGS__)

static void launch(std::string name, unsigned threads, std::vector<void*> arguments) {
    cudaKernel_t kernel;
    OK(cudaLibraryGetKernel(&kernel, library, name.c_str()));
    OK(cudaLaunchKernel(kernel, dim3(1), dim3(threads), arguments.data(), 0, 0));
}

// `image` is the compiled kernels.cu.
static void start(const char* image) {
    OK(cudaLibraryLoadFromFile(&library, image, nullptr, nullptr, 0, nullptr, nullptr, 0));
    OK(cudaMallocManaged((void**)&requests, THREADS * sizeof *requests) ?: cudaMallocManaged((void**)&results, THREADS * sizeof *results));
}
