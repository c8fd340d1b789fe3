// A pairing in PARTS parts, which threads can take. It is a series of stages, and each stage ends
// when all its parts have. Without threads the parts run in turn.
#ifndef GFSIM_PAIRING_PARTS_H
#define GFSIM_PAIRING_PARTS_H

#include "threads/threads.h"

// Generated: PARTS, which is 1, 2, 4 or 8, and where the method cuts its loops.
#include "parts_config.h"

// The empty statement prevents a tail call, so that a profile charges the work to this function.
#define PARTS_NAMED(work, i)                                                                       \
    static __attribute__((noinline)) void work##_part_##i(void *shared) {                          \
        work(shared, (i) % PARTS);                                                                 \
        __asm__ volatile("");                                                                      \
    }

// Makes a task for threads_run, work_stage, of work(shared, part). Each part has a function of its
// own, from whose cycles analysis/studies/pairing_threads.py estimates the critical path.
#define PARTS_STAGE(work)                                                                          \
    PARTS_NAMED(work, 0)                                                                           \
    PARTS_NAMED(work, 1)                                                                           \
    PARTS_NAMED(work, 2)                                                                           \
    PARTS_NAMED(work, 3)                                                                           \
    PARTS_NAMED(work, 4)                                                                           \
    PARTS_NAMED(work, 5)                                                                           \
    PARTS_NAMED(work, 6)                                                                           \
    PARTS_NAMED(work, 7)                                                                           \
    static void work##_stage(void *shared, int part) {                                             \
        static void (*const named[])(void *) = {work##_part_0, work##_part_1, work##_part_2,       \
                                                work##_part_3, work##_part_4, work##_part_5,       \
                                                work##_part_6, work##_part_7};                     \
        named[part](shared);                                                                       \
    }

// Defines name(factors), which leaves the product of PARTS factors in the first, by a tree. Part 0
// multiplies at every level, so its cycles are the tree's critical path.
#define PARTS_PRODUCT(name, type, multiply)                                                        \
    typedef type name##_factor_t;                                                                  \
    typedef struct {                                                                               \
        name##_factor_t *factors;                                                                  \
        int half;                                                                                  \
    } name##_level_t;                                                                              \
    static void name##_pair(const name##_level_t *level, int part) {                               \
        name##_factor_t *own = &level->factors[part];                                              \
        multiply(own, own, own + level->half);                                                     \
    }                                                                                              \
    PARTS_STAGE(name##_pair)                                                                       \
    void name(name##_factor_t factors[PARTS]) {                                                    \
        for (name##_level_t level = {factors, PARTS / 2}; level.half > 0; level.half /= 2)         \
            threads_run(name##_pair_stage, &level, level.half);                                    \
    }

#endif
