// Copies, views, queries and wrong arguments. Its arguments are the image of kernels.cu, and `outside` or `misaligned`.
#include "check.h"

static void copies_views_and_forms() {
    cudaChannelFormatDesc pairs = {8, 8, 0, 0, cudaChannelFormatKindSigned}, shorts = {16, 0, 0, 0, cudaChannelFormatKindUnsigned}, read;
    cudaResourceDesc resources[2] = {}, resource;
    cudaArray_t &one = resources[0].res.array.array, &other = resources[1].res.array.array;
    signed char values[18], back[18] = {};
    for (int i = 0; i < 18; i++) values[i] = i - 3;
    OK(cudaMallocArray(&one, &pairs, 3, 3));
    OK(cudaMallocArray(&other, &shorts, 2, 4));
    OK(cudaMemcpyToArray(one, 0, 0, values, 18, cudaMemcpyHostToDevice));
    OK(cudaMemcpyArrayToArray(other, 0, 0, one, 2, 0, 16, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpyFromArray(back, other, 2, 0, 12, cudaMemcpyDeviceToHost));
    OK(memcmp(back, values + 4, 12));
    // A copy may start and end within a texel.
    OK(cudaMemcpy2DFromArray(back, 3, one, 1, 1, 3, 1, cudaMemcpyDeviceToHost) ?: memcmp(back, values + 7, 3));

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphNode_t node;
    cudaMemcpy3DParms copy{one, {1, 1, 0}, {}, nullptr, {}, {results, 4, 4, 2}, {2, 2, 1}, cudaMemcpyDefault};
    OK(cudaStreamCreate(&stream) ?: cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpy2DFromArrayAsync(results + 1, 2, one, 4, 0, 2, 3, cudaMemcpyDefault, stream));
    OK(cudaStreamEndCapture(stream, &graph) ?: cudaGraphAddMemcpyNode(&node, graph, nullptr, 0, &copy));
    OK(cudaGraphInstantiate(&executable, graph, 0) ?: cudaGraphLaunch(executable, stream) ?: cudaStreamSynchronize(stream));
    OK(memcmp(results[0], "\5\6\7\10\13\14\15\16", 8) || memcmp(results[1], "\1\2\7\10\15\16", 6));

    cudaTextureObject_t* textures = (cudaTextureObject_t*)requests;
    cudaTextureDesc sampler{}, kept;
    cudaResourceViewDesc view{cudaResViewFormatSignedChar2, 2, 4}, seen;
    OK(cudaCreateTextureObject(textures, resources, &sampler, nullptr) ?: cudaCreateTextureObject(textures + 1, resources + 1, &sampler, &view));
    launch("forms", 2, {&textures, &results});
    OK(cudaDeviceSynchronize());
    GIVES(-301000, (int)results[0][0]);
    GIVES(-100000 + 1002, (int)results[0][1]);
    OK(cudaGetTextureObjectResourceDesc(&resource, textures[1]) ?: resource.res.array.array != other);
    OK(cudaGetTextureObjectTextureDesc(&kept, textures[1]));
    // NVIDIA's runtime leaves these undefined.
    memset(kept.borderColor, 0, sizeof kept.borderColor);
    OK(memcmp(&kept, &sampler, sizeof kept));
    OK(cudaGetTextureObjectResourceViewDesc(&seen, textures[1]) ?: seen.height != 4);
    cudaExtent extent;
    OK(cudaArrayGetInfo(&read, &extent, nullptr, one) ?: memcmp(&read, &pairs, sizeof read) ?: extent.height != 3 || extent.depth != 0);
}

// Levels of small integers are mixed too, and rounded.
static void levels_of_integers() {
    cudaChannelFormatDesc bytes = {8, 0, 0, 0, cudaChannelFormatKindUnsigned};
    cudaResourceDesc resource{cudaResourceTypeMipmappedArray};
    OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &bytes, {2, 1, 0}, 2));
    for (int level = 0; level < 2; level++) {
        cudaArray_t array;
        unsigned char value = level ? 200 : 50;
        OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level) ?: cudaMemcpyToArray(array, 0, 0, &value, 1, cudaMemcpyDefault));
    }
    cudaTextureDesc sampler{};
    cudaTextureObject_t texture;
    Method method = LEVEL;
    sampler.mipmapFilterMode = cudaFilterModeLinear, sampler.maxMipmapLevelClamp = 1;
    *requests = {0, 0, 0, 0.3f};
    OK(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
    launch("sample1", 1, {&texture, &method, &requests, &results});
    GIVES(95, cudaDeviceSynchronize() ?: **results);
}

// The last one ends the context.
static void mistakes(bool is_misaligned) {
    cudaChannelFormatDesc ints = {32, 0, 0, 0, cudaChannelFormatKindSigned}, three = {8, 8, 8, 0, cudaChannelFormatKindSigned};
    cudaResourceDesc resource{}, pitched{cudaResourceTypePitch2D};
    cudaArray_t& array = resource.res.array.array;
    cudaTextureDesc plain{}, linear{}, normalised{}, seamless{};
    cudaTextureObject_t texture;
    linear.filterMode = cudaFilterModeLinear, normalised.readMode = cudaReadModeNormalizedFloat, seamless.seamlessCubemap = 1;
    GIVES(cudaErrorInvalidChannelDescriptor, cudaMallocArray(&array, &three, 4, 4));
    GIVES(cudaErrorInvalidValue, cudaMallocArray(&array, &ints, 1 << 20, 4));
    GIVES(cudaErrorInvalidValue, cudaMalloc3DArray(&array, &ints, {4, 3, 6}, cudaArrayCubemap));
    OK(cudaMallocArray(&array, &ints, 4, 4, cudaArraySurfaceLoadStore));
    GIVES(cudaErrorInvalidFilterSetting, cudaCreateTextureObject(&texture, &resource, &linear, nullptr));
    GIVES(cudaErrorInvalidNormSetting, cudaCreateTextureObject(&texture, &resource, &normalised, nullptr));
    GIVES(cudaErrorInvalidValue, cudaCreateTextureObject(&texture, &resource, &seamless, nullptr));
    GIVES(cudaErrorInvalidValue, cudaMemcpy2DToArray(array, 4, 0, results, 16, 16, 1, cudaMemcpyDefault));
    GIVES(cudaErrorInvalidMemcpyDirection, cudaMemcpy2DToArray(array, 0, 0, results, 16, 16, 1, cudaMemcpyDeviceToHost));
    cudaResourceDesc memory{cudaResourceTypeLinear}, none{};
    OK(cudaMalloc(&memory.res.linear.devPtr, 64));
    memory.res.linear.desc = {16, 0, 0, 0, cudaChannelFormatKindFloat};
    GIVES(cudaErrorInvalidNormSetting, cudaCreateTextureObject(&texture, &memory, &normalised, nullptr));
    GIVES(cudaErrorInvalidResourceHandle, cudaCreateTextureObject(&texture, &none, &plain, nullptr));
    // Memory of no size is no mistake.
    Method method = FETCH;
    *requests = {}, **results = 1;
    OK(cudaCreateTextureObject(&texture, &memory, &plain, nullptr));
    launch("sample0", 1, {&texture, &method, &requests, &results});
    OK(cudaDeviceSynchronize() ?: **results);
    pitched.res.pitch2D = {results, ints, 2, 2, 20};
    GIVES(cudaErrorInvalidValue, cudaCreateTextureObject(&texture, &pitched, &plain, nullptr));
    pitched.res.pitch2D = {results + 1, ints, 2, 2, 32};
    GIVES(cudaErrorInvalidValue, cudaCreateTextureObject(&texture, &pitched, &plain, nullptr));

    int geometry = PLANE, bytes = 4, mode = cudaBoundaryModeTrap;
    Request wrong{0, 0, 0, 0, 0, is_misaligned ? 2 : 16};
    OK(cudaCreateSurfaceObject(&texture, &resource));
    launch("surface", 1, {&texture, &geometry, &bytes, &mode, &wrong, &results});
    GIVES(is_misaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress, cudaDeviceSynchronize());
}

int main(int, char** arguments) {
    start(arguments[1]);
    copies_views_and_forms();
    levels_of_integers();
    mistakes(!strcmp(arguments[2], "misaligned"));
    return failures != 0;
}
