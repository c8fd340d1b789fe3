// Many calls of one field operation, after the same calls have warmed the caches and predictor.
#include "field/field.h"
#include "workload.h"

// Generated: CALLS, OPERANDS, and one of PART_MUL, PART_REDUCE, PART_INV and PART_MAP, which is a
// function of one element.
#include "part_params.h"

static gf_t operands[OPERANDS];

#if defined(PART_INV)

// Some inversions take a time that depends on the operand, so each call has its own.
static gf_t results[CALLS];

static __attribute__((noinline)) void field_part_loop(void) {
    for (int i = 0; i < CALLS; i++)
        gf_inv(&results[i], &operands[i]);
}

#elif defined(PART_REDUCE)

static gf_t results[1];
static gf_lazy_t product;

static __attribute__((noinline)) void field_part_loop(void) {
    for (int i = 0; i < CALLS; i++) {
        gf_lazy_reduce(results, &product);
        __asm__ volatile("" : : "r"(results), "r"(&product) : "memory");
    }
}

#else

// Each call takes the result of the one before, so the last result vouches for them all.
static gf_t results[1];

static __attribute__((noinline)) void field_part_loop(void) {
    gf_copy(results, &operands[0]);
    for (int i = 0; i < CALLS; i++) {
#ifdef PART_MUL
        gf_mul(results, results, &operands[1]);
#else
        PART_MAP(results, results);
#endif
    }
}

#endif

int main(void) {
    uint8_t bytes[GF_BYTES];
    for (int i = 0; i < OPERANDS; i++) {
        gfsim_read(bytes, sizeof bytes);
        gf_from_bytes(&operands[i], bytes);
    }
#ifdef PART_REDUCE
    gf_lazy_mul(&product, &operands[0], &operands[1]);
#endif
    field_part_loop();
    MEASURED field_part_loop();
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++) {
        gf_to_bytes(bytes, &results[i]);
        PRINT_RESULT(bytes);
    }
    return 0;
}
