// Runs a few tasks side by side, on a host. Starting or waking a thread takes as long as a whole
// scalar multiplication, so the other threads are kept waiting between calls.
#ifndef GFSIM_THREADS_H
#define GFSIM_THREADS_H

// Generated: THREADS, which includes the caller's.
#include "threads_config.h"

typedef void threads_task_t(void *shared, int index);

// Calls task(shared, i) for 0 <= i < count, where count >= 1, and returns when all have ended.
// The caller takes task 0, and each other task goes, in order, to the first thread that is free.
// That may be the caller, so a task must never wait for another. Any thread may call this, even
// from a task: while the waiting threads serve one call, other calls run their tasks in turn.
#if THREADS > 1
void threads_run(threads_task_t *task, void *shared, int count);
#else
static inline void threads_run(threads_task_t *task, void *shared, int count) {
    for (int i = 0; i < count; i++)
        task(shared, i);
}
#endif

#endif
