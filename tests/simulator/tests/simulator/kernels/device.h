// What every test kernel starts with.
typedef unsigned long u64;
#define KERNEL(name) \
    __attribute__((amdgpu_kernel, visibility("default"))) void name(__attribute__((address_space(1))) u64 *data)
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define THREAD __builtin_amdgcn_workitem_id_x()
#define BLOCK __builtin_amdgcn_workgroup_id_x()
#define BARRIER()                                          \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); \
    __builtin_amdgcn_s_barrier();                          \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")
