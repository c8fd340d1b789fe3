// Keccak-f[1600]. Lane (x, y) is at x + 5y. All indices are constants once the loops are unrolled.
#include <stdbool.h>

#include "keccak/keccak.h"

// Generated: KECCAK_ROUND_CONSTANTS and KECCAK_ROTATIONS.
#include "keccak_constants.h"

static const keccak_lane round_constants[24] = KECCAK_ROUND_CONSTANTS;
static const int rotations[25] = KECCAK_ROTATIONS;

// GCC 12 does not know these two instructions as Zbkb's, and loads most counts into a register.
#if defined(__riscv_zbkb) || defined(__riscv_zbb)
GF_INLINE gf_word rotated(gf_word a, int count) {
    if (count % GF_WORD_BITS)
        __asm__("ror%i2 %0, %1, %2" : "=r"(a) : "r"(a), "rI"(GF_WORD_BITS - count));
    return a;
}

GF_INLINE gf_word and_not(gf_word a, gf_word b) {
    __asm__("andn %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    return a;
}
#else
GF_INLINE gf_word rotated(gf_word a, int count) {
    return a << (count & (GF_WORD_BITS - 1)) | a >> (-count & (GF_WORD_BITS - 1));
}

GF_INLINE gf_word and_not(gf_word a, gf_word b) {
    return a & ~b;
}
#endif

// The part of a lane that a rotation by `count` brings to `part`, and how far that word rotates.
GF_INLINE int source_part(int part, int count) {
    return (part + count) % KECCAK_PARTS;
}

GF_INLINE int word_rotation(int part, int count) {
    return (count + source_part(part, count) - part) / KECCAK_PARTS;
}

GF_INLINE bool is_complemented(int index) {
    return KECCAK_COMPLEMENTED >> index & 1;
}

GF_INLINE bool is_column_complemented(int x) {
    return __builtin_parity(KECCAK_COMPLEMENTED >> x % 5 & 0x108421);
}

// a + (not b) c. The flags say which operands are complemented; a's also covers the result.
GF_INLINE gf_word chi(gf_word a, gf_word b, gf_word c, bool not_a, bool not_b, bool not_c) {
    if (!KECCAK_COMPLEMENTED)
        return a ^ and_not(c, b);
    if (not_b != not_c)
        return (not_a == not_c ? a : ~a) ^ (not_b ? b & c : b | c);
    if (not_a)
        return a ^ (not_b ? ~b | c : b | ~c);
    return a ^ (not_b ? b & ~c : ~b & c);
}

// `parity` has the sums of the columns: those of `in` before, and those of `out` after.
GF_INLINE void keccak_round(keccak_lane *out, keccak_lane *in, keccak_lane *parity,
                            const gf_word *constant) {
    keccak_lane theta[5];
    GF_UNROLL
    for (int x = 0; x < 5; x++) {
        GF_UNROLL
        for (int part = 0; part < KECCAK_PARTS; part++)
            theta[x][part] =
                parity[(x + 4) % 5][part] ^
                rotated(parity[(x + 1) % 5][source_part(part, 1)], word_rotation(part, 1));
    }
    GF_UNROLL
    for (int part = 0; part < KECCAK_PARTS; part++) {
        GF_UNROLL
        for (int y = 0; y < 5; y++) {
            gf_word row[5];
            bool flipped[5];
            GF_UNROLL
            for (int x = 0; x < 5; x++) {
                const int from = (x + 3 * y) % 5 + 5 * x;
                row[x] = in[from][source_part(part, rotations[from])];
            }
            GF_UNROLL
            for (int x = 0; x < 5; x++) {
                const int column = (x + 3 * y) % 5, count = rotations[column + 5 * x];
                row[x] = rotated(row[x] ^ theta[column][source_part(part, count)],
                                 word_rotation(part, count));
                flipped[x] = is_complemented(column + 5 * x) ^ is_column_complemented(column + 4) ^
                             is_column_complemented(column + 1);
            }
            GF_UNROLL
            for (int x = 0; x < 5; x++) {
                const int next = (x + 1) % 5, last = (x + 2) % 5;
                gf_word word =
                    chi(row[x], row[next], row[last], flipped[x] ^ is_complemented(x + 5 * y),
                        flipped[next], flipped[last]);
                if (x + y == 0)
                    word ^= constant[part];
                out[x + 5 * y][part] = word;
                parity[x][part] = y ? parity[x][part] ^ word : word;
            }
        }
    }
    // Fifty words stay in memory. Left to itself, the compiler spills more than this costs.
    if (KECCAK_PARTS == 2)
        __asm__("" : : "r"(out) : "memory");
}

void keccak_permute(keccak_lane *lanes) {
    keccak_lane other[25], parity[5] = {{0}};
    GF_UNROLL
    for (int i = 0; i < 25; i++) {
        GF_UNROLL
        for (int part = 0; part < KECCAK_PARTS; part++)
            parity[i % 5][part] ^= lanes[i][part];
    }
    __asm__("" : : : "memory");
    for (const keccak_lane *constant = round_constants; constant != round_constants + 24;
         constant += 2) {
        keccak_round(other, lanes, parity, constant[0]);
        keccak_round(lanes, other, parity, constant[1]);
    }
}
