// Integers modulo an odd prime n. Operands are below n, except that of mod_reduce.
#ifndef GFSIM_GENERIC_MODULAR_H
#define GFSIM_GENERIC_MODULAR_H

#include "generic/number.h"

void mod_init(const number *n);

void mod_reduce(number *r, const number *a);
// r += a.
void mod_add(number *r, const number *a);
void mod_mul(number *r, const number *a, const number *b);
// a / b, where b is not zero.
void mod_div(number *r, const number *a, const number *b);

#endif
