// The back end's word product, for kernels that have no field.
#ifndef GFSIM_WORD_PRODUCT_H
#define GFSIM_WORD_PRODUCT_H

#include <stdbool.h>

#include "dword.h"

// Generated: GF_WORD_MUL_FILE, GF_HAS_MULTIPLIER and GF_PIPELINED.
#include "product_config.h"

#include GF_WORD_MUL_FILE
#include "field/sum.h"

#endif
