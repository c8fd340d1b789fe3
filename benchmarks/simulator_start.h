// The start and the end of a program that runs both on the builtin engine and on stock Spike.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifndef ROUNDS
#define ROUNDS 1
#endif

// Stock Spike serves no system calls, and ends once it finds an odd number in `tohost`.
volatile uint64_t tohost __attribute__((used, aligned(64)));
volatile uint64_t fromhost __attribute__((used, aligned(64)));
uint8_t stack[1 << 16] __attribute__((used, aligned(16)));

__asm__(".globl _start; _start:\n"
        ".option push; .option norelax; la gp, __global_pointer$; .option pop\n"
        "la sp, stack + (1 << 16); call main; li a7, 93; ecall");

static inline int finish(bool ok) {
    fromhost = 0;
    tohost = ok ? 1 : 3;
    return !ok;
}
