// The carry-less product of two 64-bit values, for instructions' semantics and for Zbc.
#ifndef GFSIM_CARRYLESS_H
#define GFSIM_CARRYLESS_H

#include <cstdint>

namespace gfsim {

inline __uint128_t carryless_product_by_bits(uint64_t a, uint64_t b) {
    __uint128_t product = 0;
    for (__uint128_t term = a; b != 0; term <<= 1, b >>= 1)
        product ^= term & -static_cast<__uint128_t>(b & 1);
    return product;
}

inline __uint128_t carryless_product(uint64_t a, uint64_t b) {
#ifdef __x86_64__
    // Asked at run time, since hosts can share a cache. An intrinsic would need a compiler flag.
    if (__builtin_cpu_supports("pclmul")) {
        using Pair = uint64_t __attribute__((vector_size(16)));
        Pair product = {a, 0};
        __asm__("pclmulqdq $0, %1, %0" : "+x"(product) : "x"(Pair{b, 0}));
        return static_cast<__uint128_t>(product[1]) << 64 | product[0];
    }
#endif
    return carryless_product_by_bits(a, b);
}

} // namespace gfsim

#endif
