//@ error undeclared_identifier.cu(3): error
//@ error missing
__global__ void broken(int* out) { *out = missing; }
