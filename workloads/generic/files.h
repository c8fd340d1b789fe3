// What the programs over the generic library read and print, all through C's streams.
//
// Standard input is one file: the curve, then the keys and points, then any message. Numbers are
// big-endian bytes, and a program fails where the file ends early.
#ifndef GFSIM_GENERIC_FILES_H
#define GFSIM_GENERIC_FILES_H

#include "generic/curve.h"

typedef struct {
    int field_bytes, scalar_bytes;
    ec_point generator;
    number *order;
} domain_parameters;

extern domain_parameters domain;

// Fills `domain`, and sets the library up for its field and curve.
void read_domain(void);

number *read_element(void);
number *read_scalar(void);
ec_point read_point(void);
// The SHA-1 digest of the rest of the file.
void read_digest(unsigned char *digest);

// The leftmost bits of a digest modulo the order, which is how ECDSA reads it.
number *scalar_from_digest(const unsigned char *digest);

// In hex, with no end of line.
void print_number(const number *a, int bytes);
void print_point(const ec_point *p);

#endif
