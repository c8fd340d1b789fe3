/* Machines have no frequency, so a cycle counts as a microsecond. A user's program may bring its
   own version of any of these functions. */
#include <stdbool.h>
#include <stdint.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "linux_call.h"

/* rdcycle and rdcycleh, spelt so that they need no Zicsr in -march. */
static unsigned long cycles_low(void) {
    unsigned long value;
    __asm__ volatile(".insn i 0x73, 2, %0, x0, -1024" : "=r"(value));
    return value;
}

#if __riscv_xlen == 64
static uint64_t cycles(void) {
    return cycles_low();
}
#else
static unsigned long cycles_high(void) {
    unsigned long value;
    __asm__ volatile(".insn i 0x73, 2, %0, x0, -896" : "=r"(value));
    return value;
}

static uint64_t cycles(void) {
    for (;;) {
        const uint64_t high = cycles_high();
        const unsigned long low = cycles_low();
        /* Otherwise the lower half carried between the readings. */
        if (high == cycles_high())
            return high << 32 | low;
    }
}
#endif

__attribute__((weak)) clock_t clock(void) {
    static bool warned;
    const uint64_t now = cycles();
    if ((clock_t)now != now && !warned) {
        static const char message[] =
            "clock() wrapped around at 2^32 cycles. gettimeofday() does not.\n";
        linux_call(LINUX_WRITE, 2, (long)message, sizeof message - 1, 0, 0);
        warned = true;
    }
    return (clock_t)now;
}

__attribute__((weak)) int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    const uint64_t microseconds = cycles();
    now->tv_sec = (time_t)(microseconds / CLOCKS_PER_SEC);
    now->tv_usec = (suseconds_t)(microseconds % CLOCKS_PER_SEC);
    return 0;
}

/* All clocks are one. */
__attribute__((weak)) int clock_gettime(clockid_t which, struct timespec *now) {
    (void)which;
    const uint64_t microseconds = cycles();
    now->tv_sec = (time_t)(microseconds / CLOCKS_PER_SEC);
    now->tv_nsec = (long)(microseconds % CLOCKS_PER_SEC) * 1000;
    return 0;
}

__attribute__((weak)) int clock_getres(clockid_t which, struct timespec *step) {
    (void)which;
    if (step)
        *step = (struct timespec){.tv_nsec = 1000};
    return 0;
}

__attribute__((weak)) clock_t times(struct tms *spent) {
    *spent = (struct tms){.tms_utime = clock()};
    return spent->tms_utime;
}
