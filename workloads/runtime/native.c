// gfsim_guest.h on the host. The region's length in TSC ticks goes to the file that the engine
// names in GFSIM_TICKS_FILE, and then the ticks in a second, if the run was long enough to tell.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "gfsim_guest.h"
#include "ticks.h"

// Enough for the processor to reach its working clock. A busy host interrupts most long passes, so
// those repeat until some have escaped, for up to PATIENCE times as long.
enum { MIN_PASSES = 5, REPEAT_TICKS = 60000000, LONG_PASS_TICKS = 500000, PATIENCE = 20 };

static const char *ticks_file;
static uint64_t program_start, region_start, region_ticks;
static bool has_region;
static double start_seconds;

void gfsim_read(void *buffer, size_t size) {
    if (fread(buffer, 1, size, stdin) != size) {
        (void)fputs("gfsim_read: standard input ended early\n", stderr);
        exit(EXIT_FAILURE);
    }
}

void gfsim_write(const void *buffer, size_t size) {
    if (fwrite(buffer, 1, size, stdout) != size)
        exit(EXIT_FAILURE);
}

void gfsim_region_begin(void) {
    has_region = true;
    region_start = read_ticks();
}

void gfsim_region_end(void) {
    region_ticks += read_ticks() - region_start;
}

// Since the last call. A system call would itself disturb short passes, so only long ones ask.
static bool was_preempted(void) {
    static long seen;
    long before = seen;
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        seen = usage.ru_nivcsw;
    return seen != before;
}

bool gfsim_native_next_pass(void) {
    static uint64_t passes;
    static uint64_t undisturbed;
    uint64_t now = read_ticks();
    if (passes == 1 || (passes > 1 && now - region_start < region_ticks))
        region_ticks = now - region_start;
    undisturbed += passes > 0 && (region_ticks < LONG_PASS_TICKS || !was_preempted());
    uint64_t wanted = (uint64_t)REPEAT_TICKS * (undisturbed >= MIN_PASSES ? 1 : PATIENCE);
    bool enough = !ticks_file || (passes >= MIN_PASSES && now - program_start >= wanted);
    if (passes++ > 0 && enough) {
        if (ticks_file && undisturbed == 0)
            (void)fputs("other processes interrupted every pass, so the time is too long.\n",
                        stderr);
        return false;
    }
    gfsim_region_begin();
    return true;
}

static double read_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

__attribute__((constructor)) static void start_clock(void) {
    ticks_file = getenv("GFSIM_TICKS_FILE");
    start_seconds = read_seconds();
    program_start = read_ticks();
}

// Only a program with kernels/threads has it.
__attribute__((weak)) bool gfsim_threads_lacked_processors(void);

__attribute__((destructor)) static void report_ticks(void) {
    uint64_t whole = read_ticks() - program_start, ticks = has_region ? region_ticks : whole;
    double seconds = read_seconds() - start_seconds;
    if (ticks_file && gfsim_threads_lacked_processors && gfsim_threads_lacked_processors())
        (void)fputs("the threads did not each have a processor, so this time may be too long. "
                    "Measure again on an idle host.\n",
                    stderr);
    FILE *file = ticks_file ? fopen(ticks_file, "w") : NULL;
    if (file) {
        (void)fprintf(file, "%llu\n", (unsigned long long)ticks);
        if (whole >= REPEAT_TICKS)
            (void)fprintf(file, "%llu\n", (unsigned long long)((double)whole / seconds));
        (void)fclose(file);
    }
}
