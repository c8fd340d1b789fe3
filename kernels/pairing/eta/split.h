// The pairing in parts: section 7.6 of Aranha's thesis. The files in partition/ differ in how a
// part comes by the points of its first step.
#ifndef GFSIM_PAIRING_ETA_SPLIT_H
#define GFSIM_PAIRING_ETA_SPLIT_H

#include "pairing/eta/steps.h"
#include "pairing/parts.h"

// Each part's first step, and then the end.
static const int eta_starts[PARTS + 1] = PARTS_STARTS;

typedef struct {
    const eta_point_t *p, *q;
    gf4_t factors[PARTS];
} eta_job_t;

// Fills in each part's product of lines.
void eta_partition(eta_job_t *job);

#endif
