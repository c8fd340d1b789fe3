// HQC's error-correcting code: a Reed-Solomon code over GF(256), each of whose HQC_N1 symbols
// becomes a word of the Reed-Muller code RM(1, 7), repeated to HQC_N2 bits. All take constant time.
#ifndef GFSIM_HQC_CODE_H
#define GFSIM_HQC_CODE_H

#include "hqc/ring.h"

// The parity symbols come first, and then the message.
void reed_solomon_encode(uint8_t *symbols, const hqc_message *message);
// Corrects up to HQC_DELTA symbols. With more errors the message is arbitrary.
void reed_solomon_decode(hqc_message *message, const uint8_t *symbols);

// Adds the code word to r.
void reed_muller_add(ring_element *r, const uint8_t *symbols);
// Gives each block's nearest code word.
void reed_muller_decode(uint8_t *symbols, const ring_element *noisy);

#endif
