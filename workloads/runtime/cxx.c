/* What compiled C++ calls even without a C++ library, under the names that the C++ ABI gives it. */
#include <malloc.h>
#include <stddef.h>
#include <stdlib.h>

#if __riscv_xlen == 64
#define SIZE_T "m"
#else
#define SIZE_T "j"
#endif

#define ALIGNED "St11align_val_t"

/* There are no exceptions to throw. */
static void *required(void *memory) {
    if (!memory)
        abort();
    return memory;
}

static void *allocate(size_t size) {
    return required(malloc(size ? size : 1));
}

static void *allocate_aligned(size_t size, size_t alignment) {
    return required(memalign(alignment, size ? size : 1));
}

static void release(void *memory) {
    free(memory);
}

static void call_pure_virtual(void) {
    abort();
}

#define ALSO(function) __attribute__((weak, alias(#function)))

ALSO(allocate) void *gfsim_new(size_t) __asm__("_Znw" SIZE_T);
ALSO(allocate) void *gfsim_new_array(size_t) __asm__("_Zna" SIZE_T);
ALSO(release) void gfsim_delete(void *) __asm__("_ZdlPv");
ALSO(release) void gfsim_delete_array(void *) __asm__("_ZdaPv");
ALSO(release) void gfsim_delete_sized(void *) __asm__("_ZdlPv" SIZE_T);
ALSO(release) void gfsim_delete_array_sized(void *) __asm__("_ZdaPv" SIZE_T);
ALSO(allocate_aligned) void *gfsim_aligned_new(size_t, size_t) __asm__("_Znw" SIZE_T ALIGNED);
ALSO(allocate_aligned) void *gfsim_aligned_new_array(size_t, size_t) __asm__("_Zna" SIZE_T ALIGNED);
ALSO(release) void gfsim_aligned_delete(void *) __asm__("_ZdlPv" ALIGNED);
ALSO(release) void gfsim_aligned_delete_array(void *) __asm__("_ZdaPv" ALIGNED);
ALSO(release) void gfsim_aligned_delete_sized(void *) __asm__("_ZdlPv" SIZE_T ALIGNED);
ALSO(release) void gfsim_aligned_delete_array_sized(void *) __asm__("_ZdaPv" SIZE_T ALIGNED);
ALSO(call_pure_virtual) void gfsim_pure_virtual(void) __asm__("__cxa_pure_virtual");

/* A static object's destructor is registered under this. */
__attribute__((weak)) void *gfsim_module __asm__("__dso_handle");
