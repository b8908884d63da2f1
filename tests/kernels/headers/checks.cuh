// Each thread writes 0, or the line of its first failed check.
#define CHECK(...) failed = (__VA_ARGS__) || failed ? failed : __LINE__

// The sum of the integers from `first` up to but not including `end`.
__device__ inline int sum_of(int first, int end) { return (first + end - 1) * (end - first) / 2; }
