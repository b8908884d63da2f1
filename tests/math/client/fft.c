#include "check.h"
#include <cufftXt.h>

// Sizes are those of three dimensions, the slowest first, with ones in front for a lower rank.
typedef struct { int sizes[3], step, distance; } Side;
typedef struct { cufftType type; int rank, n[3], batch, in_place, advanced; Side in, out; } Case;

static int is_double(cufftType type) { return type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D; }
static int place(Side side, int batch, int x, int y, int z) {
    return batch * side.distance + ((x * side.sizes[1] + y) * side.sizes[2] + z) * side.step;
}
static double get(void* data, int wide, int at) { return wide ? ((double*)data)[at] : ((float*)data)[at]; }
static number element(void* data, int wide, int real, int at) {
    return real ? get(data, wide, at) : CMPLX(get(data, wide, 2 * at), get(data, wide, 2 * at + 1));
}
static Side dense(const int n[3], int last) { return (Side){{n[0], n[1], last}, 1, n[0] * n[1] * last}; }

#define REALS 8192
#define GRID(n, last) EACH(x, n[0]) EACH(y, n[1]) EACH(z, last)

static void transform(Case c, int direction) {
    int wide = is_double(c.type), *n = c.n, half = n[2] / 2 + 1, bytes = REALS * (wide ? 8 : 4), before = failures;
    int real_in = c.type == CUFFT_R2C || c.type == CUFFT_D2Z, real_out = c.type == CUFFT_C2R || c.type == CUFFT_Z2D;
    int in_last = real_out ? half : n[2], out_last = real_in ? half : n[2], skip = 3 - c.rank;
    if (!c.advanced) {
        c.in = dense(n, real_in && c.in_place ? 2 * half : in_last);
        c.out = dense(n, real_out && c.in_place ? 2 * half : out_last);
    }
    void *in = shared(bytes), *out = c.in_place ? in : shared(bytes), *original = malloc(bytes);
    // The input of a real result is not symmetric here. As in NumPy, what cannot be real is then left out.
    EACH(i, REALS) if (wide) ((double*)in)[i] = pick(); else ((float*)in)[i] = pick();
    memcpy(original, in, bytes);
    cufftHandle plan;
    OK(cufftPlanMany(&plan, c.rank, n + skip, c.advanced ? c.in.sizes + skip : NULL, c.in.step, c.in.distance,
                     c.advanced ? c.out.sizes + skip : NULL, c.out.step, c.out.distance, c.type, c.batch));
    OK(c.type == CUFFT_C2C ? cufftExecC2C(plan, in, out, direction) : c.type == CUFFT_Z2Z ? cufftExecZ2Z(plan, in, out, direction)
       : c.type == CUFFT_R2C ? cufftExecR2C(plan, in, out) : c.type == CUFFT_D2Z ? cufftExecD2Z(plan, in, out)
       : c.type == CUFFT_C2R ? cufftExecC2R(plan, in, out) : cufftExecZ2D(plan, in, out));
    finish();
    char written[REALS] = {0};
    EACH(b, c.batch) EACH(i, n[0]) EACH(j, n[1]) EACH(k, out_last) {
        number sum = 0;
        GRID(n, in_last) {
            double turns = (double)i * x / n[0] + (double)j * y / n[1] + (double)k * z / n[2];
            int copies = real_out && z != 0 && 2 * z != n[2] ? 2 : 1;
            sum += copies * element(original, wide, real_in, place(c.in, b, x, y, z)) * cexp(CMPLX(0, direction * 2 * M_PI * turns));
        }
        int at = place(c.out, b, i, j, k);
        NEAR(element(out, wide, real_out, at), real_out ? creal(sum) : sum, wide ? 1e-10 : 1e-3);
        written[at] = 1;
    }
    if (!c.in_place && !real_out) OK(memcmp(in, original, bytes));
    if (!c.in_place) EACH(at, REALS / 2) if (!written[at]) NEAR(element(out, wide, real_out, at), 0, 0);
    if (failures > before) printf("in type %#x, %d x %d x %d, in place: %d\n", c.type, n[0], n[1], n[2], c.in_place), failures = 1;
    OK(cufftDestroy(plan));
}

static void shapes(void) {
    transform((Case){CUFFT_C2C, 1, {1, 1, 16}, 3}, CUFFT_FORWARD);
    transform((Case){CUFFT_C2C, 1, {1, 1, 16}, 3, 1}, CUFFT_INVERSE);
    transform((Case){CUFFT_Z2Z, 2, {1, 6, 8}, 2}, CUFFT_INVERSE);
    transform((Case){CUFFT_C2C, 1, {1, 1, 16}, 2, 0, 1, {{1, 1, 16}, 2, 1}, {{1, 1, 16}, 3, 50}}, CUFFT_FORWARD);
    transform((Case){CUFFT_Z2Z, 2, {1, 6, 8}, 2, 0, 1, {{1, 7, 10}, 1, 75}, {{1, 6, 9}, 2, 120}}, CUFFT_FORWARD);
    EACH(in_place, 2) {
        transform((Case){CUFFT_R2C, 1, {1, 1, 32}, 2, in_place}, CUFFT_FORWARD);
        transform((Case){CUFFT_C2R, 1, {1, 1, 32}, 2, in_place}, CUFFT_INVERSE);
        transform((Case){CUFFT_D2Z, 3, {4, 6, 5}, 1, in_place}, CUFFT_FORWARD);
        transform((Case){CUFFT_Z2D, 3, {4, 6, 5}, 1, in_place}, CUFFT_INVERSE);
        transform((Case){CUFFT_Z2D, 2, {1, 6, 16}, 2, in_place}, CUFFT_INVERSE);
    }
    transform((Case){CUFFT_R2C, 1, {1, 1, 32}, 2, 0, 1, {{1, 1, 32}, 2, 70}, {{1, 1, 17}, 2, 40}}, CUFFT_FORWARD);
    transform((Case){CUFFT_C2R, 1, {1, 1, 32}, 2, 0, 1, {{1, 1, 17}, 2, 40}, {{1, 1, 32}, 2, 70}}, CUFFT_INVERSE);
}

// As CuPy does it, with a work area of its own; and in a graph.
static void work_areas_and_graphs(void) {
    long long n = 4099;
    size_t bytes = 0, again = 0;
    cufftHandle plan;
    cudaStream_t stream;
    cufftComplex *in = shared(8 * n), *out = shared(8 * n);
    OK(cudaStreamCreate(&stream));
    OK(cufftCreate(&plan));
    GIVES(CUFFT_INVALID_PLAN, cufftXtExec(plan, in, out, CUFFT_FORWARD));
    OK(cufftSetAutoAllocation(plan, 0));
    OK(cufftXtMakePlanMany(plan, 1, &n, NULL, 1, 1, CUDA_C_32F, NULL, 1, 1, CUDA_C_32F, 1, &bytes, CUDA_R_32F));
    OK(cufftGetSize(plan, &again));
    GIVES(1, bytes > 0 && again == bytes);
    GIVES(CUFFT_NO_WORKSPACE, cufftXtExec(plan, in, out, CUFFT_FORWARD));
    OK(cufftSetWorkArea(plan, shared(bytes)));
    OK(cufftSetStream(plan, stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cufftXtExec(plan, in, out, CUFFT_FORWARD));
    in[0].x = 2;
    replay(stream);
    EACH(i, n) NEAR(CMPLX(out[i].x, out[i].y), 2, 1e-4);
    OK(cufftDestroy(plan));
}

static void mistakes(void) {
    cufftHandle plan;
    void* data = shared(1024);
    int version, sizes[4] = {2, 2, 2, 2};
    GIVES(CUFFT_INVALID_SIZE, cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
    GIVES(CUFFT_INVALID_SIZE, cufftPlan2d(&plan, 0, 4, CUFFT_C2C));
    GIVES(CUFFT_INVALID_VALUE, cufftPlanMany(&plan, 1, sizes, sizes, 1, 0, sizes, 1, 0, CUFFT_C2C, 1));
    GIVES(CUFFT_INVALID_VALUE, cufftPlanMany(&plan, 1, sizes, sizes, 1, 2, NULL, 1, 2, CUFFT_C2C, 2));
    GIVES(CUFFT_INVALID_VALUE, cufftPlanMany(&plan, 4, sizes, NULL, 1, 0, NULL, 1, 0, CUFFT_C2C, 1));
    GIVES(CUFFT_INVALID_TYPE, cufftPlan1d(&plan, 16, (cufftType)1, 1));
    GIVES(CUFFT_INVALID_VALUE, cufftPlan1d(NULL, 16, CUFFT_C2C, 1));
    OK(cufftPlan1d(&plan, 16, CUFFT_C2C, 3));
    GIVES(CUFFT_INVALID_VALUE, cufftExecC2C(plan, data, data, 0));
    GIVES(CUFFT_INVALID_VALUE, cufftExecC2C(plan, data + 4, data + 512, CUFFT_FORWARD));
    // NVIDIA's library starts these, and the kernel faults or transforms other data.
    if (getenv("REDRTC_HIP")) {
        GIVES(CUFFT_INVALID_VALUE, cufftExecC2C(plan, NULL, data, CUFFT_FORWARD));
        GIVES(CUFFT_INVALID_VALUE, cufftExecZ2Z(plan, data, data, CUFFT_FORWARD));
    }
    OK(cufftDestroy(plan));
    GIVES(CUFFT_INVALID_PLAN, cufftDestroy(plan));
    GIVES(CUFFT_INVALID_TYPE, cufftGetProperty((libraryPropertyType)7, &version));
    OK(cufftGetVersion(&version));
    GIVES(CUFFT_VERSION, version);
}

int main(void) {
    shapes();
    work_areas_and_graphs();
    mistakes();
    return failures != 0;
}
