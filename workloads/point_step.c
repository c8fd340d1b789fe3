// Many calls of one operation on points, each on the result of the one before, after the same calls
// have warmed the caches and predictor.
#include "curve/coords.h"
#include "workload.h"

// Generated: CALLS, and one of STEP_HALVE, STEP_DOUBLE, STEP_ADD and STEP_ADD_MIXED.
#include "step_params.h"

#ifdef STEP_HALVE

#include "curve/halve.h"

static struct { gf_t x, lambda; } start, point;

// From P/2.
static void enter(const ec_point *p) {
    halve_point(&start.x, &start.lambda, p);
}

GF_INLINE void step(void) {
    halve(&point.x, &point.lambda);
}

static void leave(ec_point *r) {
    r->x = point.x;
    gf_add(&r->y, &point.x, &point.lambda);
    gf_mul(&r->y, &r->y, &point.x);
}

#else

static ec_proj start, point, addend;
static ec_entry entry;

// From 4P, with the addend 2P.
static void enter(const ec_point *p) {
    proj_from_point(&addend, p);
    proj_double(&addend, &addend);
    proj_to_entries(&entry, &addend, 1);
    proj_double(&start, &addend);
}

GF_INLINE void step(void) {
#if defined(STEP_DOUBLE)
    proj_double(&point, &point);
#elif defined(STEP_ADD)
    proj_add(&point, &point, &addend);
#else
    proj_add_entry(&point, &point, &entry);
#endif
}

static void leave(ec_point *r) {
    proj_to_point(r, &point);
}

#endif

static __attribute__((noinline)) void point_step_loop(void) {
    point = start;
    for (int i = 0; i < CALLS; i++)
        step();
}

int main(void) {
    uint8_t bytes[2][GF_BYTES];
    ec_point p;
    gfsim_read(bytes, sizeof bytes);
    gf_from_bytes(&p.x, bytes[0]);
    gf_from_bytes(&p.y, bytes[1]);
    enter(&p);
    point_step_loop();
    MEASURED point_step_loop();
    leave(&p);
    gf_to_bytes(bytes[0], &p.x);
    gf_to_bytes(bytes[1], &p.y);
    PRINT_RESULT(bytes);
    return 0;
}
