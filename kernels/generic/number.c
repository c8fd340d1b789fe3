#include "generic/number.h"

#include <stdlib.h>

static int capacity;

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

void num_set_size(int bits) {
    capacity = 2 * (bits / WORD_BITS + 1) + 1;
}

number *num_new(void) {
    return allocate(1, sizeof(number) + capacity * sizeof(word));
}

void num_clear(number *r) {
    for (int i = 0; i < r->length; i++)
        r->w[i] = 0;
    r->length = 0;
}

void num_set_word(number *r, word a) {
    num_clear(r);
    r->w[0] = a;
    r->length = a != 0;
}

void num_copy(number *r, const number *a) {
    for (int i = 0; i < a->length; i++)
        r->w[i] = a->w[i];
    for (int i = a->length; i < r->length; i++)
        r->w[i] = 0;
    r->length = a->length;
}

void num_trim(number *r, int bound) {
    while (bound > 0 && r->w[bound - 1] == 0)
        bound--;
    r->length = bound;
}

bool num_is_one(const number *a) {
    return a->length == 1 && a->w[0] == 1;
}

int num_compare(const number *a, const number *b) {
    if (a->length != b->length)
        return a->length - b->length;
    for (int i = a->length - 1; i >= 0; i--) {
        if (a->w[i] != b->w[i])
            return a->w[i] > b->w[i] ? 1 : -1;
    }
    return 0;
}

int num_bits(const number *a) {
    if (a->length == 0)
        return 0;
    int bits = (a->length - 1) * WORD_BITS;
    for (word top = a->w[a->length - 1]; top != 0; top >>= 1)
        bits++;
    return bits;
}

int num_bit(const number *a, int position) {
    int index = position / WORD_BITS;
    return index < a->length && (a->w[index] >> position % WORD_BITS & 1);
}

void num_shift_up(number *r, int bits) {
    word carry = 0;
    for (int i = 0; i < r->length; i++) {
        word old = r->w[i];
        r->w[i] = old << bits | carry;
        carry = old >> (WORD_BITS - bits);
    }
    if (carry != 0)
        r->w[r->length++] = carry;
}

void num_shift_down(number *r, int bits) {
    word carry = 0;
    for (int i = r->length - 1; i >= 0; i--) {
        word old = r->w[i];
        r->w[i] = old >> bits | carry;
        carry = old << (WORD_BITS - bits);
    }
    num_trim(r, r->length);
}

void num_append_byte(number *r, unsigned char byte) {
    num_shift_up(r, 8);
    r->w[0] |= byte;
    if (r->length == 0)
        num_trim(r, 1);
}

unsigned char num_byte(const number *a, int position) {
    return (unsigned char)(a->w[position / sizeof(word)] >> 8 * (position % sizeof(word)));
}
