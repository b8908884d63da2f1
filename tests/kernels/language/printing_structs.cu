// A struct passed to printf takes its place among the arguments as its bytes.
//@ launch print<<<1, 1>>>(i32:5)
//@ prints 5 6 7
struct Count {
    int value;
};

__global__ void print(int first) { printf("%d %d %d\n", first, Count{first + 1}, first + 2); }
