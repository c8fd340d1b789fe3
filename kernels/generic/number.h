// The numbers of a general-purpose library: integers, and polynomials over GF(2).
//
// Nothing in this folder knows a size or a curve when it is compiled, and nothing takes constant
// time. It is the kind of software that Branović profiled; see docs/generic.md.
#ifndef GFSIM_GENERIC_NUMBER_H
#define GFSIM_GENERIC_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

typedef unsigned long word;
#define WORD_BITS (8 * __SIZEOF_LONG__)

// Least significant word first. The top word in use is not zero, and all above it are.
typedef struct {
    int length;
    word w[];
} number;

// Zeroed memory, which lasts until the program ends. The program fails where there is none.
void *allocate(size_t count, size_t size);

// Every later number has room for the product of two that have this many bits.
void num_set_size(int bits);
number *num_new(void);

// A result may alias an operand, here and in the other headers, unless a function says otherwise.
void num_clear(number *r);
void num_set_word(number *r, word a);
void num_copy(number *r, const number *a);
// Sets the length after words were written directly. All from `bound` up must be zero.
void num_trim(number *r, int bound);

bool num_is_one(const number *a);
// Negative, zero or positive, as a - b is.
int num_compare(const number *a, const number *b);
int num_bits(const number *a);
int num_bit(const number *a, int position);

// By 1 to WORD_BITS - 1 bits.
void num_shift_up(number *r, int bits);
void num_shift_down(number *r, int bits);

// Big-endian bytes.
void num_append_byte(number *r, unsigned char byte);
unsigned char num_byte(const number *a, int position);

#endif
