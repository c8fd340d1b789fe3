// A signature needs only a handful of these operations, so they go a bit at a time.
#include "generic/modular.h"

static const number *modulus;
static number *sum, *remainders[2], *factors[2];

void mod_init(const number *n) {
    modulus = n;
    sum = num_new();
    for (int i = 0; i < 2; i++) {
        remainders[i] = num_new();
        factors[i] = num_new();
    }
}

static void int_add(number *r, const number *a) {
    int length = r->length > a->length ? r->length : a->length;
    word carry = 0;
    for (int i = 0; i < length; i++) {
        word term = a->w[i] + carry;
        r->w[i] += term;
        carry = term < carry || r->w[i] < term;
    }
    r->w[length] = carry;
    num_trim(r, length + 1);
}

// Where r is at least a.
static void int_sub(number *r, const number *a) {
    word borrow = 0;
    for (int i = 0; i < r->length; i++) {
        word term = a->w[i] + borrow;
        borrow = term < borrow || r->w[i] < term;
        r->w[i] -= term;
    }
    num_trim(r, r->length);
}

void mod_add(number *r, const number *a) {
    int_add(r, a);
    if (num_compare(r, modulus) >= 0)
        int_sub(r, modulus);
}

void mod_mul(number *r, const number *a, const number *b) {
    num_clear(sum);
    for (int i = num_bits(a) - 1; i >= 0; i--) {
        mod_add(sum, sum);
        if (num_bit(a, i))
            mod_add(sum, b);
    }
    num_copy(r, sum);
}

// mod_mul takes its first operand by bits, so that one may have any size.
void mod_reduce(number *r, const number *a) {
    num_set_word(factors[0], 1);
    mod_mul(r, a, factors[0]);
}

// The binary Euclidean algorithm. Both rows keep factor * b = remainder * a.
void mod_div(number *r, const number *a, const number *b) {
    num_copy(remainders[0], b);
    num_copy(factors[0], a);
    num_copy(remainders[1], modulus);
    num_clear(factors[1]);
    for (int row = 0;;) {
        while (!num_bit(remainders[row], 0)) {
            num_shift_down(remainders[row], 1);
            if (num_bit(factors[row], 0))
                int_add(factors[row], modulus);
            num_shift_down(factors[row], 1);
        }
        if (num_is_one(remainders[row])) {
            num_copy(r, factors[row]);
            return;
        }
        row = num_compare(remainders[0], remainders[1]) < 0;
        int_sub(remainders[row], remainders[!row]);
        if (num_compare(factors[row], factors[!row]) < 0)
            int_add(factors[row], modulus);
        int_sub(factors[row], factors[!row]);
    }
}
