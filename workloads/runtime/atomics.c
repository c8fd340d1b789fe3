/* What the compiler calls for an atomic operation that the ISA lacks. A guest has one thread and no
   interrupts, so plain accesses are atomic. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The compiler has a builtin of each name, so C cannot define them but through a label. */
#define DEFINE(result, name, symbol, ...)                                                          \
    __attribute__((weak, used)) result gfsim_##name(__VA_ARGS__) __asm__(symbol);                  \
    result gfsim_##name(__VA_ARGS__)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and whole expressions */
#define UPDATE(type, size, name, symbol, changed, returned)                                        \
    DEFINE(type, name##size, symbol "_" #size, type *object, type value) {                         \
        const type old = *object;                                                                  \
        *object = (type)(changed);                                                                 \
        return returned;                                                                           \
    }

#define ARITHMETIC(type, size, name, changed)                                                      \
    UPDATE(type, size, atomic_fetch_##name, "__atomic_fetch_" #name, changed, old)                 \
    UPDATE(type, size, atomic_##name##_fetch, "__atomic_" #name "_fetch", changed, *object)        \
    UPDATE(type, size, sync_fetch_##name, "__sync_fetch_and_" #name, changed, old)                 \
    UPDATE(type, size, sync_##name##_fetch, "__sync_" #name "_and_fetch", changed, *object)

#define OF_SIZE(type, size)                                                                        \
    ARITHMETIC(type, size, add, old + value)                                                       \
    ARITHMETIC(type, size, sub, old - value)                                                       \
    ARITHMETIC(type, size, and, (old & value))                                                     \
    ARITHMETIC(type, size, or, old | value)                                                        \
    ARITHMETIC(type, size, xor, old ^ value)                                                       \
    ARITHMETIC(type, size, nand, ~(old & value))                                                   \
    UPDATE(type, size, exchange, "__atomic_exchange", value, old)                                  \
    UPDATE(type, size, store, "__atomic_store", value, old)                                        \
    UPDATE(type, size, test_and_set, "__sync_lock_test_and_set", value, old)                       \
    DEFINE(type, load##size, "__atomic_load_" #size, const type *object) {                         \
        return *object;                                                                            \
    }                                                                                              \
    DEFINE(type, swap##size, "__sync_val_compare_and_swap_" #size, type *object, type expected,    \
           type value) {                                                                           \
        const type old = *object;                                                                  \
        if (old == expected)                                                                       \
            *object = value;                                                                       \
        return old;                                                                                \
    }                                                                                              \
    DEFINE(bool, swapped##size, "__sync_bool_compare_and_swap_" #size, type *object,               \
           type expected, type value) {                                                            \
        return gfsim_swap##size(object, expected, value) == expected;                              \
    }                                                                                              \
    DEFINE(bool, compare##size, "__atomic_compare_exchange_" #size, type *object, type *expected,  \
           type value) {                                                                           \
        const type wanted = *expected;                                                             \
        *expected = gfsim_swap##size(object, wanted, value);                                       \
        return *expected == wanted;                                                                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

OF_SIZE(uint8_t, 1)
OF_SIZE(uint16_t, 2)
OF_SIZE(uint32_t, 4)
OF_SIZE(uint64_t, 8)
#if __riscv_xlen == 64
OF_SIZE(__uint128_t, 16)
#endif

DEFINE(void, load, "__atomic_load", size_t size, const void *object, void *old) {
    memcpy(old, object, size);
}

DEFINE(void, store, "__atomic_store", size_t size, void *object, const void *value) {
    memcpy(object, value, size);
}

DEFINE(void, exchange, "__atomic_exchange", size_t size, char *object, const char *value,
       char *old) {
    for (size_t i = 0; i < size; i++) {
        const char next = value[i];
        old[i] = object[i];
        object[i] = next;
    }
}

DEFINE(bool, compare, "__atomic_compare_exchange", size_t size, void *object, void *expected,
       const void *value) {
    const bool equal = memcmp(object, expected, size) == 0;
    memcpy(equal ? object : expected, equal ? value : object, size);
    return equal;
}

DEFINE(bool, is_lock_free, "__atomic_is_lock_free", void) {
    return true;
}
