// A leaf for splits.h. The includer defines `digit_mul`, which gives a `digit_pair`.

// With d_i = a_i b_i, a b is the sum of (a_i + a_j)(b_i + b_j) X^(i + j) over i < j, plus
// (1 + X + ... + X^(n - 1)) times the sum of d_i X^i. That is n (n + 1) / 2 products.
GF_INLINE void product_by_pairs(digit *restrict c, const digit *a, const digit *b, int n) {
    const digit zero = {0};
    digit x[RING_LEAF], y[RING_LEAF], diagonal[RING_LEAF + 1], carry = zero, running = zero;
    GF_UNROLL
    for (int k = 0; k < 2 * n; k++) {
        digit_pair sum = {carry, zero}, waiting = {zero, zero}, square = {zero, zero};
        if (k < n) {
            x[k] = a[k];
            y[k] = b[k];
            square = digit_mul(x[k], y[k]);
        }
        // As in field/sum.h, each product is added only after the next has been issued.
        GF_UNROLL
        for (int i = k < n ? 0 : k - n + 1; 2 * i < k; i++) {
            const digit_pair product = digit_mul(x[i] ^ x[k - i], y[i] ^ y[k - i]);
            GF_IN_ORDER();
            sum = (digit_pair){sum.lo ^ waiting.lo, sum.hi ^ waiting.hi};
            waiting = product;
        }
        if (k < n) {
            diagonal[k] = running ^ square.lo;
            running = diagonal[k] ^ square.hi;
            sum.lo ^= diagonal[k];
        } else {
            sum.lo ^= running ^ diagonal[k - n];
        }
        c[k] = sum.lo ^ waiting.lo;
        carry = sum.hi ^ waiting.hi;
    }
}
