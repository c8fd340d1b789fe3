// Quicksort through a comparison function: recursion, indirect calls and unpredictable branches.
#include <stdio.h>

#include "gfsim_guest.h"
#include "random.h"

enum { COUNT = 120 };

static uint32_t keys[COUNT];

static int is_less(uint32_t a, uint32_t b) {
    return a < b;
}

static int (*volatile precedes)(uint32_t, uint32_t) = is_less;

// NOLINTNEXTLINE(misc-no-recursion): the calls are what is measured.
static void sort(int first, int last) {
    if (first >= last)
        return;
    const uint32_t pivot = keys[(first + last) / 2];
    int low = first;
    int high = last;
    while (low <= high) {
        while (precedes(keys[low], pivot))
            low++;
        while (precedes(pivot, keys[high]))
            high--;
        if (low <= high) {
            const uint32_t moved = keys[low];
            keys[low++] = keys[high];
            keys[high--] = moved;
        }
    }
    sort(first, high);
    sort(low, last);
}

int main(void) {
    for (int i = 0; i < COUNT; i++)
        keys[i] = next_random();
    gfsim_region_begin();
    sort(0, COUNT - 1);
    gfsim_region_end();
    printf("%lx %lx\n", (unsigned long)keys[1], (unsigned long)keys[COUNT / 2]);
    return 0;
}
