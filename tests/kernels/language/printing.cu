//@ launch greet<<<1, 1>>>(i32:-7, f32:2.5)
//@ prints -7 squared is 49
//@ prints text 2.50 ff 5000000000 c
__global__ void greet(int number, float real) {
    printf("%d squared is %d\n", number, number * number);
    printf("%s %.2f %x %lld %c\n", "text", real, 255, 5000000000ll, 'c');
}
