// Constructors, destructors, bit fields and a union.
//@ buffer out u32[4]
//@ launch objects<<<1, 1>>>(out, i32:-3)
//@ expect out = 1221 5 4294967293 0x40400000
struct Tracer {
    unsigned& trace;
    unsigned digit;
    __device__ Tracer(unsigned& trace, unsigned digit) : trace(trace), digit(digit) { trace = trace * 10 + digit; }
    __device__ ~Tracer() { trace = trace * 10 + digit; }
};

__global__ void objects(unsigned* out, int value) {
    out[0] = 0;
    { Tracer outer(out[0], 1), inner(out[0], 2); }
    struct {
        unsigned low : 3;
        int high : 5;
    } fields;
    fields.low = value, fields.high = value;
    union {
        float number;
        unsigned bits;
    } pun;
    pun.number = -value;
    out[1] = fields.low, out[2] = fields.high, out[3] = pun.bits;
}
