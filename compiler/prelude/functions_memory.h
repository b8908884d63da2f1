// Loads and stores with cache hints, and the tests and conversions of address spaces.

#define __REDRTC_MEMORY_TYPES(each, name) \
  each(char, name) each(signed char, name) each(unsigned char, name) each(short, name) each(unsigned short, name) \
  each(int, name) each(unsigned, name) each(long, name) each(unsigned long, name) each(long long, name) \
  each(unsigned long long, name) each(float, name) each(double, name) each(char2, name) each(uchar2, name) \
  each(char4, name) each(uchar4, name) each(short2, name) each(ushort2, name) each(short4, name) each(ushort4, name) \
  each(int2, name) each(uint2, name) each(int4, name) each(uint4, name) each(longlong2, name) each(ulonglong2, name) \
  each(float2, name) each(float4, name) each(double2, name)

#define __REDRTC_LOAD_OF(T, name) \
  __REDRTC_CXX T name(const T *__at) { \
    return __builtin_bit_cast(T, __redrtc::name##_bits((const __redrtc::__bits<sizeof(T)>::__type *)__at)); \
  }
#define __REDRTC_LOAD_BITS(name, T, Register, constraint, instruction, clobber) \
  __REDRTC_INLINE T name##_bits(const T *__at) { \
    Register __r; \
    __asm__ volatile(instruction " %0, [%1];" : "=" constraint(__r) : "l"(__at) : clobber); \
    return __r; \
  }
#define __REDRTC_LOAD(name, instruction, clobber) \
  namespace __redrtc { \
  __REDRTC_LOAD_BITS(name, unsigned char, unsigned, "r", instruction ".u8", clobber) \
  __REDRTC_LOAD_BITS(name, unsigned short, unsigned short, "h", instruction ".u16", clobber) \
  __REDRTC_LOAD_BITS(name, unsigned, unsigned, "r", instruction ".u32", clobber) \
  __REDRTC_LOAD_BITS(name, unsigned long long, unsigned long long, "l", instruction ".u64", clobber) \
  __REDRTC_INLINE uint4 name##_bits(const uint4 *__at) { \
    uint4 __r; \
    __asm__ volatile(instruction ".v4.u32 {%0, %1, %2, %3}, [%4];" \
                     : "=r"(__r.x), "=r"(__r.y), "=r"(__r.z), "=r"(__r.w) \
                     : "l"(__at) \
                     : clobber); \
    return __r; \
  } \
  } \
  __REDRTC_MEMORY_TYPES(__REDRTC_LOAD_OF, name)
// What this reads does not change, so other accesses may move across it.
__REDRTC_LOAD(__ldg, "ld.global.nc", )
__REDRTC_LOAD(__ldca, "ld.global.ca", "memory")
__REDRTC_LOAD(__ldcg, "ld.global.cg", "memory")
__REDRTC_LOAD(__ldcs, "ld.global.cs", "memory")
__REDRTC_LOAD(__ldlu, "ld.global.lu", "memory")
__REDRTC_LOAD(__ldcv, "ld.global.cv", "memory")

#define __REDRTC_STORE_OF(T, name) \
  __REDRTC_CXX void name(T *__at, T __x) { \
    __redrtc::name##_bits(__at, __builtin_bit_cast(__redrtc::__bits<sizeof(T)>::__type, __x)); \
  }
#define __REDRTC_STORE_BITS(name, T, Register, constraint, instruction) \
  __REDRTC_INLINE void name##_bits(void *__at, T __x) { \
    __asm__ volatile(instruction " [%0], %1;" : : "l"(__at), constraint((Register)__x) : "memory"); \
  }
#define __REDRTC_STORE(name, instruction) \
  namespace __redrtc { \
  __REDRTC_STORE_BITS(name, unsigned char, unsigned, "r", instruction ".u8") \
  __REDRTC_STORE_BITS(name, unsigned short, unsigned short, "h", instruction ".u16") \
  __REDRTC_STORE_BITS(name, unsigned, unsigned, "r", instruction ".u32") \
  __REDRTC_STORE_BITS(name, unsigned long long, unsigned long long, "l", instruction ".u64") \
  __REDRTC_INLINE void name##_bits(void *__at, uint4 __v) { \
    __asm__ volatile(instruction ".v4.u32 [%0], {%1, %2, %3, %4};" \
                     : \
                     : "l"(__at), "r"(__v.x), "r"(__v.y), "r"(__v.z), "r"(__v.w) \
                     : "memory"); \
  } \
  } \
  __REDRTC_MEMORY_TYPES(__REDRTC_STORE_OF, name)
__REDRTC_STORE(__stwb, "st.global.wb")
__REDRTC_STORE(__stcg, "st.global.cg")
__REDRTC_STORE(__stcs, "st.global.cs")
__REDRTC_STORE(__stwt, "st.global.wt")

#define __REDRTC_SPACE(test, name, space) \
  __REDRTC_CXX unsigned test(const void *__pointer) { \
    unsigned __r; \
    __asm__("{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(__r) : "l"(__pointer)); \
    return __r; \
  } \
  __REDRTC_CXX size_t __cvta_generic_to_##name(const void *__pointer) { \
    size_t __r; \
    __asm__("cvta.to." space ".u64 %0, %1;" : "=l"(__r) : "l"(__pointer)); \
    return __r; \
  } \
  __REDRTC_CXX void *__cvta_##name##_to_generic(size_t __address) { \
    void *__r; \
    __asm__("cvta." space ".u64 %0, %1;" : "=l"(__r) : "l"(__address)); \
    return __r; \
  }
__REDRTC_SPACE(__isGlobal, global, "global")
__REDRTC_SPACE(__isShared, shared, "shared")
__REDRTC_SPACE(__isLocal, local, "local")
__REDRTC_SPACE(__isConstant, constant, "const")
__REDRTC_SPACE(__isGridConstant, grid_constant, "param")

#if __CUDA_ARCH__ >= 900
// Every cluster is one block.
__REDRTC_CXX unsigned __isCtaShared(const void *__pointer) { return __isShared(__pointer); }
__REDRTC_CXX unsigned __isClusterShared(const void *__pointer) { return __isShared(__pointer); }
#endif

// The toolkit's barrier and pipeline headers declare this one and expect the compiler to define it.
__REDRTC_C unsigned __nvvm_get_smem_pointer(void *__pointer) { return __cvta_generic_to_shared(__pointer); }

// The property only tunes NVIDIA's second-level cache.
__REDRTC_C void *__nv_associate_access_property(const void *__pointer, unsigned long long) { return (void *)__pointer; }

#undef __REDRTC_MEMORY_TYPES
#undef __REDRTC_LOAD_OF
#undef __REDRTC_LOAD_BITS
#undef __REDRTC_LOAD
#undef __REDRTC_STORE_OF
#undef __REDRTC_STORE_BITS
#undef __REDRTC_STORE
#undef __REDRTC_SPACE
