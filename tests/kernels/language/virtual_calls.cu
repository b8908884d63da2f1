// Neighbouring threads call different overrides.
//@ options
//@ options -G
//@ buffer areas i32[6]
//@ launch measure<<<1, 6>>>(areas)
//@ expect areas = 0 5 4 15 16 25
struct Shape {
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};

struct Triangle : Shape {
    int base, height;
    __device__ Triangle(int base, int height) : base(base), height(height) {}
    __device__ int area() const override { return base * height / 2; }
};

__device__ __noinline__ int area_of(const Shape& shape) { return shape.area(); }

__global__ void measure(int* areas) {
    Square square(threadIdx.x);
    Triangle triangle(threadIdx.x, 10);
    const Shape* shapes[] = {&square, &triangle};
    areas[threadIdx.x] = area_of(*shapes[threadIdx.x % 2]);
}
