// Over GF(2)[x]/(x^8 + x^4 + x^3 + x^2 + 1), with a symbol in each byte of a limb. The generator's
// roots are x, x^2, ..., x^PARITY.
#include "hqc/code.h"

// Generated: the four matrices below.
#include "reed_solomon_tables.h"

enum {
    PARITY = 2 * HQC_DELTA,
    PARITY_LIMBS = LIMBS_FOR(PARITY),
    MESSAGE_LIMBS = LIMBS_FOR(HQC_K),
    SOLVER_LIMBS = LIMBS_FOR(3 * HQC_DELTA + 1),
};

#define MATRIX(name, rows, limbs) static const uint8_t name[rows][(limbs)*LIMB_BYTES] LIMB_ALIGNED

// The parity of each message symbol, and the syndromes of each symbol.
MATRIX(parities, HQC_K, PARITY_LIMBS) = PARITY_ROWS;
MATRIX(syndromes, HQC_N1, PARITY_LIMBS) = SYNDROME_ROWS;
// Row i has z^i, or z^(i + PARITY + 1), at the inverse locator z of each message symbol.
MATRIX(powers, HQC_DELTA + 1, MESSAGE_LIMBS) = POWER_ROWS;
MATRIX(high_powers, HQC_DELTA, MESSAGE_LIMBS) = HIGH_POWER_ROWS;

// All ones in each byte that has the bit.
GF_INLINE limb bytes_with(limb a, int bit) {
#if LIMB_WORDS > 1
    typedef int8_t bytes __attribute__((vector_size(LIMB_BYTES)));
    return (limb)((bytes)(a << (7 - bit)) < 0);
#else
    const limb ones = a >> bit & EACH_BYTE(1);
    return (ones << 8) - ones;
#endif
}

GF_INLINE limb times_x(limb a) {
#if LIMB_WORDS > 1
    return (a & EACH_BYTE(0x7f)) << 1 ^ (bytes_with(a, 7) & EACH_BYTE(0x1d));
#else
    const limb tops = a & EACH_BYTE(0x80);
    return (a ^ tops) << 1 ^ ((tops - (tops >> 7)) & EACH_BYTE(0x1d));
#endif
}

GF_OUTLINE limb symbols_mul(limb a, limb b) {
    limb product = {0};
    GF_UNROLL
    for (int bit = 7; bit >= 0; bit--)
        product = times_x(product) ^ (a & bytes_with(b, bit));
    return product;
}

// a / b = a b^254, and 0 where b is.
GF_INLINE limb symbols_divide(limb a, limb b) {
    for (int i = 1; i < 8; i++) {
        b = symbols_mul(b, b);
        a = symbols_mul(a, b);
    }
    return a;
}

// The sum of factors[j] times row j, over every `step`-th j below `count`.
GF_INLINE void combine(limb *out, int limbs, const void *rows, const uint8_t *factors, int count,
                       int step) {
    limb sum[SOLVER_LIMBS] = {0};
    for (int bit = 7; bit >= 0; bit--) {
        GF_UNROLL
        for (int i = 0; i < limbs; i++)
            sum[i] = times_x(sum[i]);
#pragma GCC unroll 2
        for (int j = 0; j < count; j += step) {
            const limb mask = limb_of(gf_word_mask(factors[j] >> bit & 1));
            GF_UNROLL
            for (int i = 0; i < limbs; i++)
                sum[i] ^= ((const limb *)rows)[j * limbs + i] & mask;
        }
    }
    GF_UNROLL
    for (int i = 0; i < limbs; i++)
        out[i] = sum[i];
}

void reed_solomon_encode(uint8_t *symbols, const hqc_message *message) {
    limb parity[PARITY_LIMBS];
    combine(parity, PARITY_LIMBS, parities, message->bytes, HQC_K, 1);
    __builtin_memcpy(symbols, parity, PARITY);
    __builtin_memcpy(symbols + PARITY, message->bytes, HQC_K);
}

// Sarwate and Shanbhag's form of Berlekamp and Massey's algorithm, which neither inverts nor sums
// across a row. `state` starts as the syndromes, and has one limb of zeros at its end. It ends as
// HQC_DELTA coefficients of the evaluator, and then the locator's.
GF_INLINE void solve_key_equation(limb *state) {
    uint8_t *const bytes = (uint8_t *)state;
    limb rows[2][SOLVER_LIMBS], *const shifted = rows[0], *const earlier = rows[1];
    gf_word scale = 1, balance = 0;
    bytes[3 * HQC_DELTA] = 1;
    __builtin_memcpy(earlier, state, sizeof rows[1]);
    for (int round = 0; round < PARITY; round++) {
        const gf_word discrepancy = bytes[0];
        const uint8_t factors[] = {(uint8_t)scale, (uint8_t)discrepancy};
        GF_UNROLL
        for (int i = 0; i < SOLVER_LIMBS; i++)
            shifted[i] = state[i] >> 8 | *(limb *)((gf_word *)&state[i] + 1) << (GF_WORD_BITS - 8);
        combine(state, SOLVER_LIMBS, rows, factors, 2, 1);
        const gf_word grows = gf_word_mask((discrepancy != 0) & ~balance >> (GF_WORD_BITS - 1));
        GF_UNROLL
        for (int i = 0; i < SOLVER_LIMBS; i++)
            earlier[i] ^= (earlier[i] ^ shifted[i]) & grows;
        scale ^= (scale ^ discrepancy) & grows;
        balance = (balance ^ grows) + (1 & ~grows);
    }
}

// Only the message's symbols are corrected, each by Forney's formula where the locator is zero.
void reed_solomon_decode(hqc_message *message, const uint8_t *symbols) {
    limb state[SOLVER_LIMBS + 1] = {0};
    combine(state, PARITY_LIMBS, syndromes, symbols, HQC_N1, 1);
    solve_key_equation(state);
    const uint8_t *evaluator = (const uint8_t *)state, *locator = evaluator + HQC_DELTA;
    limb even[MESSAGE_LIMBS], odd[MESSAGE_LIMBS], errors[MESSAGE_LIMBS];
    combine(even, MESSAGE_LIMBS, powers[0], locator, HQC_DELTA + 1, 2);
    combine(odd, MESSAGE_LIMBS, powers[1], locator + 1, HQC_DELTA, 2);
    combine(errors, MESSAGE_LIMBS, high_powers, evaluator, HQC_DELTA, 1);
    for (int i = 0; i < MESSAGE_LIMBS; i++) {
        const limb value = even[i] ^ odd[i];
        const limb is_right = ((value & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | value;
        errors[i] = symbols_divide(errors[i], odd[i]) & ~bytes_with(is_right, 7);
    }
    for (int i = 0; i < HQC_K; i++)
        message->bytes[i] = symbols[PARITY + i] ^ ((const uint8_t *)errors)[i];
}
