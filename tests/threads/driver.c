// Prints how often each of five tasks ran, for the way of calling that the first byte names.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

#include "threads/threads.h"

enum { TASKS = 5, CALLS = 200 };

static void count(void *runs, int index) {
    ((int *)runs)[index]++;
}

static void *call_often(void *runs) {
    for (int i = 0; i < CALLS; i++)
        threads_run(count, runs, TASKS);
    return NULL;
}

// Ends only if every task has a thread of its own.
static void meet(void *runs, int index) {
    static atomic_int arrived;
    int all = (arrived++ / THREADS + 1) * THREADS;
    while (arrived < all)
        sched_yield();
    count(runs, index);
}

static void nest(void *runs, int index) {
    int inner[TASKS] = {0};
    call_often(inner);
    ((int *)runs)[index] = inner[index];
}

int main(void) {
    int way = getchar(), runs[TASKS] = {0};
    if (way == 'm') {
        for (int i = 0; i < 3; i++)
            threads_run(meet, runs, THREADS);
    } else if (way == 'n') {
        threads_run(nest, runs, TASKS);
    } else if (way == 't') {
        pthread_t other;
        int its_runs[TASKS] = {0};
        pthread_create(&other, NULL, call_often, its_runs);
        call_often(runs);
        pthread_join(other, NULL);
        for (int i = 0; i < TASKS; i++)
            runs[i] += its_runs[i];
    } else {
        call_often(runs);
    }
    for (int i = 0; i < TASKS; i++)
        printf("%d\n", runs[i]);
    return 0;
}
