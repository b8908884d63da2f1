// Each thread sorts an array of its own, indexed by values known only at run time.
//@ buffer rows i32[3*12] = 11..-1:-1 0..12:2 1..12:2 5 4 3 9 10 11 0 2 1 8 7 6
//@ launch sort<<<1, 3>>>(rows, i32:12)
//@ expect rows = 0..12
__global__ void sort(int* rows, int n) {
    int sorted[100];
    int* row = rows + threadIdx.x * n;
    for (int i = 0; i < n; i++) {
        int at = i;
        for (; at > 0 && sorted[at - 1] > row[i]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = row[i];
    }
    for (int i = 0; i < n; i++) row[i] = sorted[i];
}
