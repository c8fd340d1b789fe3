// Greatest common divisors and signed digit sums: divisions on operands of every length.
#include <stdio.h>

#include "gfsim_guest.h"
#include "random.h"

enum { COUNT = 40 };

static uint32_t numbers[COUNT + 1];
static volatile uint32_t result;

__attribute__((noinline)) static uint32_t gcd(uint32_t a, uint32_t b) {
    while (b != 0) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

__attribute__((noinline)) static int32_t digit_sum(int32_t number, int32_t base) {
    int32_t sum = 0;
    for (; number != 0; number /= base)
        sum += number % base;
    return sum;
}

int main(void) {
    for (int i = 0; i <= COUNT; i++)
        numbers[i] = next_random();
    gfsim_region_begin();
    uint32_t sum = 0;
    for (int i = 0; i < COUNT; i++) {
        sum += gcd(numbers[i], numbers[i + 1]);
        sum += (uint32_t)digit_sum((int32_t)numbers[i], i % 2 ? 50 + i : -50 - i);
    }
    result = sum;
    gfsim_region_end();
    printf("%lx\n", (unsigned long)result);
    return 0;
}
