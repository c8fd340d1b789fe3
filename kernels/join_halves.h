// The last step of Karatsuba's product, in registers. The includer defines `digit`.

// c = low + y (low + high + middle) + y^2 high, where y is `count` digits and each has twice that.
GF_INLINE void join_halves(digit *c, const digit *low, const digit *high, const digit *middle,
                           int count) {
    GF_UNROLL
    for (int k = 0; k < count; k++) {
        const digit shared = low[count + k] ^ high[k];
        c[k] = low[k];
        c[count + k] = shared ^ low[k] ^ middle[k];
        c[2 * count + k] = shared ^ high[count + k] ^ middle[count + k];
        c[3 * count + k] = high[count + k];
    }
}
