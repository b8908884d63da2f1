#include "check.h"
#include <cublasLt.h>
#include <cublas_v2.h>

static cublasHandle_t h;

#define FILLED(type, name, count) type* name = shared((count) * sizeof(type)); EACH(i, count) name[i] = pick()
#define COPY(type, name, from, count) type name[count]; memcpy(name, from, sizeof name)

static number* complex_numbers(int count) {
    number* all = shared(count * sizeof(number));
    EACH(i, count) all[i] = pick(), all[i] += CMPLX(0, pick());
    return all;
}

static void level_1(void) {
    FILLED(float, x, 90);
    FILLED(float, y, 90);
    COPY(float, old, y, 90);
    float two = 2, got, dot = 0, sum = 0, squares = 0, *on_gpu = shared(8);
    int at;
    int64_t wide_at;
    OK(cublasSaxpy(h, 30, &two, x, 3, y, -2));
    finish();
    EACH(i, 30) NEAR(y[58 - 2 * i], old[58 - 2 * i] + 2 * x[3 * i], 0);
    EACH(i, 90) dot += x[i] * y[i], sum += fabs(x[i]), squares += x[i] * x[i];
    OK(cublasSdot(h, 90, x, 1, y, 1, &got));
    NEAR(got, dot, 0);
    OK(cublasSnrm2_64(h, 90, x, 1, &got));
    NEAR(got, sqrt(squares), 1e-5);
    OK(cublasAsumEx(h, 90, x, CUDA_R_32F, 1, &got, CUDA_R_32F, CUDA_R_32F));
    NEAR(got, sum, 0);
    x[40] = x[70] = -3;
    OK(cublasIsamax(h, 90, x, 1, &at));
    GIVES(41, at);
    OK(cublasIamaxEx_64(h, 45, x, CUDA_R_32F, 2, &wide_at));
    GIVES(21, wide_at);
    OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    OK(cublasDotEx(h, 1, x + 40, CUDA_R_32F, 1, x + 70, CUDA_R_32F, 1, on_gpu, CUDA_R_32F, CUDA_R_32F));
    OK(cublasSscal(h, 1, on_gpu, x + 40, 1));
    OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));
    OK(cublasCopyEx(h, 1, x + 40, CUDA_R_32F, 1, y, CUDA_R_32F, 1));
    finish();
    NEAR(y[0], -27, 0);

    number *a = complex_numbers(20), *b = complex_numbers(20), product, expected = 0;
    EACH(i, 20) expected += conj(a[i]) * b[i];
    OK(cublasZdotc(h, 20, (void*)a, 1, (void*)b, 1, (void*)&product));
    NEAR(product, expected, 0);
}

static void level_2_and_triangles(void) {
    FILLED(double, a, 8 * 7);
    FILLED(double, x, 7);
    FILLED(double, y, 7);
    COPY(double, old, y, 7);
    double one = 1, half = 0.5;
    OK(cublasDgemv(h, CUBLAS_OP_T, 7, 5, &one, a, 8, x, 1, &half, y, 1));
    finish();
    EACH(j, 5) {
        double sum = old[j] / 2;
        EACH(i, 7) sum += a[i + 8 * j] * x[i];
        NEAR(y[j], sum, 0);
    }
    memcpy(old, x, sizeof old);
    OK(cublasDtrmv(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 7, a, 8, x, 1));
    finish();
    EACH(i, 7) {
        double sum = old[i];
        EACH(j, i) sum += a[i + 8 * j] * old[j];
        NEAR(x[i], sum, 0);
    }
    OK(cublasDtrsm(h, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 7, 1, &one, a, 8, x, 7));
    finish();
    EACH(i, 7) NEAR(x[i], old[i], 1e-12);
}

enum { M = 5, N = 3, K = 7, LD = 8, STRIDE = 70, ALL = 2 * STRIDE };

// Checks `c = 2 * a * b + old` for `count` matrices. Each index is an expression of i, j and k.
#define PRODUCT(count, c, a, b, old, tolerance) finish(); EACH(s, count) EACH(i, M) EACH(j, N) { \
    int at = s * STRIDE; number sum = old; EACH(k, K) sum += 2 * a * b; NEAR(c, sum, tolerance); }
#define BY_COLUMNS(name, i, j) name[at + i + LD * j]
#define BY_ROWS(name, i, j) name[at + LD * i + j]

static void products(void) {
    FILLED(float, a, ALL);
    FILLED(float, b, ALL);
    FILLED(float, c, ALL);
    COPY(float, old, c, ALL);
    float two = 2, one = 1, zero = 0, **lists = shared(6 * sizeof(float*));
    OK(cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_T, M, N, K, &two, a, LD, b, LD, &one, c, LD));
    PRODUCT(1, BY_COLUMNS(c, i, j), BY_COLUMNS(a, i, k), BY_ROWS(b, k, j), BY_COLUMNS(old, i, j), 0);
    OK(cublasSgemmStridedBatched_64(h, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &two, a, LD, STRIDE, b, LD, STRIDE, &zero, c, LD, STRIDE, 2));
    PRODUCT(2, BY_COLUMNS(c, i, j), BY_ROWS(a, i, k), BY_COLUMNS(b, k, j), 0, 0);
    EACH(i, 2) lists[i] = a + i * STRIDE, lists[2 + i] = b + i * STRIDE, lists[4 + i] = c + i * STRIDE;
    OK(cublasGemmBatchedEx(h, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &two, (void*)lists, CUDA_R_32F, LD, (void*)(lists + 2), CUDA_R_32F, LD,
                           &zero, (void*)(lists + 4), CUDA_R_32F, LD, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    PRODUCT(2, BY_COLUMNS(c, i, j), BY_COLUMNS(a, i, k), BY_COLUMNS(b, k, j), 0, 0);
    cublasOperation_t plain[] = {CUBLAS_OP_N, CUBLAS_OP_N}, turned[] = {CUBLAS_OP_T, CUBLAS_OP_T};
    int m[] = {M, M}, n[] = {N, N}, k[] = {K, K}, ld[] = {LD, LD}, sizes[] = {1, 1};
    OK(cublasSgemmGroupedBatched(h, plain, turned, m, n, k, (float[]){2, 2}, (void*)lists, ld, (void*)(lists + 2), ld,
                                 (float[]){0, 0}, lists + 4, ld, 2, sizes));
    PRODUCT(2, BY_COLUMNS(c, i, j), BY_COLUMNS(a, i, k), BY_ROWS(b, k, j), 0, 0);

    FILLED(_Float16, p, ALL);
    FILLED(_Float16, q, ALL);
    OK(cublasGemmStridedBatchedEx(h, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &two, p, CUDA_R_16F, LD, STRIDE, q, CUDA_R_16F, LD, STRIDE,
                                  &zero, c, CUDA_R_32F, LD, STRIDE, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
    PRODUCT(2, BY_COLUMNS(c, i, j), (double)BY_COLUMNS(p, i, k), (double)BY_COLUMNS(q, k, j), 0, 0);

    number *u = complex_numbers(ALL), *v = complex_numbers(ALL), *w = complex_numbers(ALL), scalars[] = {2, 0};
    OK(cublasGemmEx(h, CUBLAS_OP_C, CUBLAS_OP_N, M, N, K, scalars, u, CUDA_C_64F, LD, v, CUDA_C_64F, LD, scalars + 1, w, CUDA_C_64F, LD,
                    CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
    PRODUCT(1, BY_COLUMNS(w, i, j), conj(BY_ROWS(u, i, k)), BY_COLUMNS(v, k, j), 0, 0);
}

// Either way of turning a matrix means the one that the update has.
static void updates(void) {
    number *a = complex_numbers(K), *c = complex_numbers(2), squares = 0, norms = 0, one = 1, zero = 0;
    EACH(k, K) squares += a[k] * a[k], norms += a[k] * conj(a[k]);
    OK(cublasZsyrk(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_C, 1, K, (void*)&one, (void*)a, K, (void*)&zero, (void*)c, 1));
    OK(cublasZherk(h, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, 1, K, (void*)&one, (void*)a, K, (void*)&zero, (void*)(c + 1), 1));
    finish();
    NEAR(c[0], squares, 0);
    NEAR(c[1], norms, 0);
}

static cublasLtMatrixLayout_t layout(int rows, int columns, int32_t order) {
    cublasLtMatrixLayout_t made;
    int32_t count = 2;
    int64_t stride = STRIDE;
    OK(cublasLtMatrixLayoutCreate(&made, CUDA_R_64F, rows, columns, LD));
    OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
    OK(cublasLtMatrixLayoutSetAttribute(made, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
    return made;
}

static void light_products(void) {
    FILLED(double, a, ALL);
    FILLED(double, b, ALL);
    FILLED(double, c, ALL);
    FILLED(double, d, ALL);
    double two = 2, one = 1;
    cublasLtHandle_t lt;
    cublasLtMatmulDescOpaque_t product;
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t found[4];
    int count, turned = CUBLAS_OP_T;
    size_t size;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cublasLtCreate(&lt));
    OK(cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_64F, CUDA_R_64F));
    OK(cublasLtMatmulPreferenceCreate(&preference));
    cublasLtMatrixLayout_t of_a = layout(M, K, CUBLASLT_ORDER_COL), of_b = layout(K, N, CUBLASLT_ORDER_ROW), of_c = layout(M, N, CUBLASLT_ORDER_COL);
    OK(cublasLtMatmulAlgoGetHeuristic(lt, &product, of_a, of_b, of_c, of_c, preference, 4, found, &count));
    GIVES(1, count > 0 && found[0].state == CUBLAS_STATUS_SUCCESS);
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cublasLtMatmul(lt, &product, &two, a, of_a, b, of_b, &one, c, of_c, d, of_c, &found[0].algo, NULL, 0, stream));
    replay(stream);
    PRODUCT(2, BY_COLUMNS(d, i, j), BY_COLUMNS(a, i, k), BY_ROWS(b, k, j), BY_COLUMNS(c, i, j), 0);

    OK(cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_TRANSA, &turned, sizeof turned));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasLtMatmul(lt, &product, &two, a, of_a, b, of_b, &one, c, of_c, d, of_c, NULL, NULL, 0, 0));
    of_a = layout(K, M, CUBLASLT_ORDER_COL), of_c = layout(M, N, CUBLASLT_ORDER_ROW);
    OK(cublasLtMatmul((cublasLtHandle_t)h, &product, &two, a, of_a, b, of_b, &one, c, of_c, d, of_c, NULL, NULL, 0, 0));
    PRODUCT(2, BY_ROWS(d, i, j), BY_ROWS(a, i, k), BY_ROWS(b, k, j), BY_ROWS(c, i, j), 0);

    OK(cublasLtMatmulDescGetAttribute(&product, CUBLASLT_MATMUL_DESC_TRANSA, &count, sizeof count, &size));
    GIVES(1, count == CUBLAS_OP_T && size == 4);
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_TRANSA, &size, sizeof size));
    OK(cublasLtMatrixLayoutDestroy(of_a));
    OK(cublasLtDestroy(lt));
}

// More streams than a handle keeps workspaces for, each with a sum that needs one.
static void streams(void) {
    enum { LENGTH = 3000, STREAMS = 6 };
    FILLED(float, x, LENGTH + STREAMS);
    float* sums = shared(STREAMS * sizeof(float));
    cudaStream_t stream, read;
    OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
    EACH(s, STREAMS) {
        OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        OK(cublasSetStream(h, stream));
        OK(cublasSasum(h, LENGTH, x + s, 1, sums + s));
    }
    finish();
    EACH(s, STREAMS) {
        double sum = 0;
        EACH(i, LENGTH) sum += fabs(x[s + i]);
        NEAR(sums[s], sum, 0);
    }
    OK(cublasGetStream(h, &read));
    GIVES(1, read == stream);
    OK(cublasSetStream(h, cudaStreamLegacy));
    OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));
}

static void transfers_and_mistakes(void) {
    float from[] = {1, 2, 3, 4, 5, 6}, to[6] = {0}, one = 1, *a = shared(256);
    int version;
    OK(cublasSetVector(3, sizeof(float), from, 2, a, 1));
    OK(cublasSetMatrix(2, 2, sizeof(float), from, 3, a + 3, 2));
    OK(cublasGetMatrix(3, 2, sizeof(float), a, 4, to, 3));
    OK(memcmp(to, (float[]){1, 3, 5, 2, 4, 5}, sizeof to));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasSetVector(3, sizeof(float), from, 0, a, 1));
    GIVES(CUBLAS_STATUS_NOT_INITIALIZED, cublasSscal(NULL, 1, &one, a, 1));
    OK(cublasSscal(h, -1, &one, a, 1));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, (cublasOperation_t)7, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &one, a, 2));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, -1, 2, 2, &one, a, 2, a, 2, &one, a, 2));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 1, a, 2, &one, a, 2));
    GIVES(CUBLAS_STATUS_NOT_SUPPORTED, cublasSgemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, CUDA_R_64F, 2, a, CUDA_R_32F, 2, &one, a, CUDA_R_32F, 2));
    GIVES(CUBLAS_STATUS_INVALID_VALUE, cublasSetPointerMode(h, (cublasPointerMode_t)2));
    OK(strcmp(cublasGetStatusName(CUBLAS_STATUS_NOT_SUPPORTED), "CUBLAS_STATUS_NOT_SUPPORTED"));
    OK(cublasGetVersion(h, &version));
    GIVES(CUBLAS_VERSION, version);
}

int main(void) {
    OK(cublasCreate(&h));
    level_1();
    level_2_and_triangles();
    products();
    updates();
    light_products();
    streams();
    transfers_and_mistakes();
    OK(cublasDestroy(h));
    return failures != 0;
}
