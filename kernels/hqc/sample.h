// The sparse elements of HQC, from the output of a sponge. Both samplers take constant time.
#ifndef GFSIM_HQC_SAMPLE_H
#define GFSIM_HQC_SAMPLE_H

#include "hqc/ring.h"
#include "keccak/keccak.h"

// The secret y, and then x unless it is null: HQC_WEIGHT uniform positions each, by rejection.
void sample_key(ring_sparse *y, ring_sparse *x, keccak_sponge *stream);

// One of encryption's r2, e and r1: HQC_WEIGHT_R positions, by Sendrier's method.
void sample_noise(ring_sparse *r, keccak_sponge *stream);

#endif
