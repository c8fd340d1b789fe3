// Folding on vectors: both words of a block are moved onto a later block, by a product each.
#include "crc32/barrett.h"
#include "limb_product.h"

enum { SPAN = CRC_FOLD_WORDS / LIMB_WORDS };

GF_INLINE limb folded(limb a, block powers) {
    const limb each = limb_of_blocks(powers, powers);
    return BLOCKS_MUL(a, 0, each, 0) ^ BLOCKS_MUL(a, 1, each, 1);
}

uint32_t crc32_words(uint32_t crc, const crc_word *words, size_t count) {
    if (count < LIMB_WORDS)
        return word_by_word(crc, words, count);
    const limb *next = (const limb *)words, *end = next + count / LIMB_WORDS;
    limb last = *next++ ^ (limb) { crc };
    if (end - next >= SPAN - 1) {
        limb held[SPAN] = {last};
        GF_UNROLL
        for (int i = 1; i < SPAN; i++)
            held[i] = *next++;
        for (; end - next >= SPAN; next += SPAN) {
            GF_UNROLL
            for (int i = 0; i < SPAN; i++)
                held[i] = folded(held[i], (block)CRC_FOLD_FAR) ^ next[i];
        }
        last = held[0];
        GF_UNROLL
        for (int i = 1; i < SPAN; i++)
            last = folded(last, (block)CRC_FOLD_NEAR) ^ held[i];
    }
    for (; next != end; next++)
        last = folded(last, (block)CRC_FOLD_NEAR) ^ *next;
    crc = word_by_word(0, (const crc_word *)&last, LIMB_WORDS);
    return word_by_word(crc, (const crc_word *)end, count % LIMB_WORDS);
}
