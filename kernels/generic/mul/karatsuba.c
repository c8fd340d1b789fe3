// Karatsuba and Ofman's product, by recursion down to operands of at most four words.
#include "generic/field.h"
#include "generic/word_mul.h"

static number *product;
static word *workspace;

void gf_mul_init(void) {
    product = num_new();
    // A level takes four times its half, and the halves add up to less than twice the length.
    workspace = allocate(8 * (size_t)field.modulus->length, sizeof(word));
}

static void two_words(word *r, const word *a, const word *b) {
    word lo;
    word hi;
    WORD_MUL(r[0], r[1], a[0], b[0]);
    WORD_MUL(r[2], r[3], a[1], b[1]);
    WORD_MUL(lo, hi, a[0] ^ a[1], b[0] ^ b[1]);
    word shared = r[1] ^ r[2];
    r[1] = shared ^ r[0] ^ lo;
    r[2] = shared ^ r[3] ^ hi;
}

// Six word products: a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) + a_i b_i + a_j b_j.
static void three_words(word *r, const word *a, const word *b) {
    word lo[3];
    word hi[3];
    for (int i = 0, k = 0; i < 3; i++, k += 2) {
        WORD_MUL(lo[i], hi[i], a[i], b[i]);
        r[k] = lo[i];
        r[k + 1] = hi[i];
    }
    for (int i = 0; i < 2; i++) {
        for (int j = i + 1; j < 3; j++) {
            word cross_lo;
            word cross_hi;
            WORD_MUL(cross_lo, cross_hi, a[i] ^ a[j], b[i] ^ b[j]);
            r[i + j] ^= cross_lo ^ lo[i] ^ lo[j];
            r[i + j + 1] ^= cross_hi ^ hi[i] ^ hi[j];
        }
    }
}

static void four_words(word *r, const word *a, const word *b) {
    word a_sum[2] = {a[0] ^ a[2], a[1] ^ a[3]};
    word b_sum[2] = {b[0] ^ b[2], b[1] ^ b[3]};
    word middle[4];
    two_words(r, a, b);
    two_words(r + 4, a + 2, b + 2);
    two_words(middle, a_sum, b_sum);
    for (int i = 0; i < 4; i++)
        middle[i] ^= r[i] ^ r[i + 4];
    for (int i = 0; i < 4; i++)
        r[i + 2] ^= middle[i];
}

// Writes 2 * length words.
static void karatsuba(word *r, const word *a, const word *b, int length, word *spare) {
    switch (length) {
    case 0:
        return;
    case 1:
        WORD_MUL(r[0], r[1], a[0], b[0]);
        return;
    case 2:
        two_words(r, a, b);
        return;
    case 3:
        three_words(r, a, b);
        return;
    case 4:
        four_words(r, a, b);
        return;
    default:
        break;
    }
    int low = (length + 1) / 2;
    int high = length - low;
    word *a_sum = spare;
    word *b_sum = a_sum + low;
    word *middle = b_sum + low;
    word *upper = r + low + low;
    spare = middle + low + low;
    for (int i = 0; i < low; i++) {
        a_sum[i] = i < high ? a[i] ^ a[low + i] : a[i];
        b_sum[i] = i < high ? b[i] ^ b[low + i] : b[i];
    }
    karatsuba(r, a, b, low, spare);
    karatsuba(upper, a + low, b + low, high, spare);
    karatsuba(middle, a_sum, b_sum, low, spare);
    for (int i = 0; i < 2 * low; i++)
        middle[i] ^= i < 2 * high ? r[i] ^ upper[i] : r[i];
    for (int i = 0; i < 2 * low; i++)
        r[low + i] ^= middle[i];
}

void gf_mul(number *r, const number *a, const number *b) {
    int length = a->length > b->length ? a->length : b->length;
    num_clear(product);
    karatsuba(product->w, a->w, b->w, length, workspace);
    num_trim(product, 2 * length);
    gf_reduce(product);
    num_copy(r, product);
}
