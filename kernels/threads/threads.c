// No task belongs to a thread until that thread claims it. So a thread that has no processor, or
// that could not be started, delays nobody: the caller does its work.
#include "threads/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

// A waiting thread looks SPINS times, for some microseconds, and then offers its processor to
// others between looks. After LOOKS it ends, so that an idle program uses no processor.
enum { SPINS = 500, LOOKS = 20000, CACHE_LINE = 64 };

// One cache line takes the call to the threads, and another brings the answer.
static struct {
    _Alignas(CACHE_LINE) atomic_int unclaimed;
    int count;
    threads_task_t *task;
    void *shared;
    _Alignas(CACHE_LINE) atomic_int unfinished;
} call;

static atomic_flag in_use = ATOMIC_FLAG_INIT;
static atomic_int waiting_threads;
static atomic_long calls, short_handed_calls;

static void rest(long looks) {
    if (looks < SPINS)
        __builtin_ia32_pause();
    else
        sched_yield();
}

// The call is read only after a claim, which keeps it from ending and being replaced.
static bool run_next_task(void) {
    int left = atomic_load(&call.unclaimed);
    while (left > 0)
        if (atomic_compare_exchange_weak(&call.unclaimed, &left, left - 1)) {
            call.task(call.shared, call.count - left);
            call.unfinished--;
            return true;
        }
    return false;
}

static void *wait_for_tasks(void *unused) {
    for (long looks = 0; looks < LOOKS; looks = run_next_task() ? 0 : looks + 1)
        rest(looks);
    waiting_threads--;
    return unused;
}

static void start_threads(void) {
    pthread_t thread;
    while (waiting_threads < THREADS - 1 && !pthread_create(&thread, NULL, wait_for_tasks, NULL)) {
        waiting_threads++;
        pthread_detach(thread);
    }
}

void threads_run(threads_task_t *task, void *shared, int count) {
    if (atomic_flag_test_and_set(&in_use)) {
        for (int i = 0; i < count; i++)
            task(shared, i);
        return;
    }
    start_threads();
    call.task = task;
    call.shared = shared;
    call.count = count;
    atomic_store_explicit(&call.unfinished, count - 1, memory_order_relaxed);
    atomic_store_explicit(&call.unclaimed, count - 1, memory_order_release);
    task(shared, 0);
    int own_tasks = 1;
    while (run_next_task())
        own_tasks++;
    for (long looks = 0; call.unfinished > 0; looks++)
        rest(looks);
    calls++;
    if (own_tasks > (count + THREADS - 1) / THREADS)
        short_handed_calls++;
    atomic_flag_clear_explicit(&in_use, memory_order_release);
}

// For workloads/runtime/native.c: whether the caller mostly had to do more than its share.
bool gfsim_threads_lacked_processors(void) {
    return 2 * short_handed_calls > calls;
}
