// Transposing a square of GF_WORD_BITS words, in two passes that each fit the registers.

// Exchanges the bits `first` to `first + bits - 1` of a word's index with those of a bit's index.
GF_INLINE void transpose_pass(gf_word *to, int to_step, const gf_word *from, int from_step,
                              int first, int bits) {
#pragma GCC unroll 1
    for (int group = 0; group < GF_WORD_BITS >> bits; group++) {
        const int start = first ? group : group << bits;
        gf_word held[8];
        GF_UNROLL
        for (int i = 0; i < 1 << bits; i++)
            held[i] = from[(start + (i << first)) * from_step];
        GF_UNROLL
        for (int bit = 1; bit < 1 << bits; bit *= 2) {
            const int distance = bit << first;
            const gf_word mask = ~(gf_word)0 / (((gf_word)1 << distance) + 1);
            GF_UNROLL
            for (int i = 0; i < 1 << bits; i++)
                if (i & bit) {
                    const gf_word change = (held[i - bit] >> distance ^ held[i]) & mask;
                    held[i - bit] ^= change << distance;
                    held[i] ^= change;
                }
        }
        GF_UNROLL
        for (int i = 0; i < 1 << bits; i++)
            to[(start + (i << first)) * to_step] = held[i];
    }
}

// The words of the result, and of the source, lie so many words apart.
GF_INLINE void transpose(gf_word *to, int to_step, const gf_word *from, int from_step) {
    gf_word between[GF_WORD_BITS];
    transpose_pass(between, 1, from, from_step, 0, 3);
    transpose_pass(to, to_step, between, 1, 3, GF_WORD_BITS == 32 ? 2 : 3);
}
