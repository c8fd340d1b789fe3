// What the methods share that split a non-adjacent form into two parts, one for each thread.
#ifndef GFSIM_SCALAR_TWO_PARTS_H
#define GFSIM_SCALAR_TWO_PARTS_H

#include "scalar/naf.h"
#include "threads/threads.h"

// Whatever one thread writes has cache lines of its own.
typedef struct {
    const scalar_t *k;
    const ec_point *p;
    _Alignas(64) naf_t naf;
    _Alignas(64) ec_entry table[NAF_ENTRIES];
    struct {
        _Alignas(64) ec_proj sum;
    } part[2];
} two_parts;

GF_INLINE void parts_fill_table(two_parts *s) {
    ec_proj multiples[NAF_ENTRIES];
    naf_multiples(multiples, s->p);
    proj_to_entries(s->table, multiples, NAF_ENTRIES);
}

// Adds the multiple that digit i names, which is not zero.
GF_INLINE void parts_add_digit(ec_proj *sum, const two_parts *s, int i) {
    int digit = (int)s->naf.digit[i];
    ec_entry negated;
    if (digit < 0)
        entry_negate(&negated, &s->table[-digit / 2]);
    proj_add_entry(sum, sum, digit < 0 ? &negated : &s->table[digit / 2]);
}

// Σ u_i radix^(i - first) P over first <= i < end, by Horner's rule.
static void parts_horner(ec_proj *r, const two_parts *s, int first, int end) {
    int position = end - 1;
    while (position > first && s->naf.digit[position] == 0)
        position--;
    proj_set_infinity(r);
    for (int i = position; i >= first; i--) {
        if (s->naf.digit[i] != 0) {
            naf_shift(r, position - i);
            parts_add_digit(r, s, i);
            position = i;
        }
    }
    naf_shift(r, position - first);
}

// Runs task(s, 0) and task(s, 1), and adds the two parts that they leave.
GF_INLINE void parts_finish(ec_point *r, two_parts *s, threads_task_t *task) {
    threads_run(task, s, 2);
    proj_add(&s->part[0].sum, &s->part[0].sum, &s->part[1].sum);
    proj_to_point(r, &s->part[0].sum);
}

#endif
