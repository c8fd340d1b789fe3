// A stack machine that counts Collatz steps: a jump table, and loads that are used at once.
#include <stdint.h>
#include <stdio.h>

#include "gfsim_guest.h"

enum { PUSH, COPY, ADD, MULTIPLY, AND, HALVE, JUMP, JUMP_IF_ZERO, COUNT, STOP };

// clang-format off
static volatile int8_t code[] = {
    /*  0 */ COPY, PUSH, -1, ADD, JUMP_IF_ZERO, 24,
    /*  6 */ COUNT, COPY, PUSH, 1, AND, JUMP_IF_ZERO, 21,
    /* 13 */ PUSH, 3, MULTIPLY, PUSH, 1, ADD, JUMP, 0,
    /* 21 */ HALVE, JUMP, 0,
    /* 24 */ STOP};
// clang-format on

__attribute__((noinline)) static int run(int32_t start) {
    int32_t stack[8] = {start};
    int top = 0;
    int steps = 0;
    for (int at = 0;;) {
        switch (code[at++]) {
        case PUSH:
            stack[++top] = (int32_t)code[at++];
            break;
        case COPY:
            top++;
            stack[top] = stack[top - 1];
            break;
        case ADD:
            top--;
            stack[top] += stack[top + 1];
            break;
        case MULTIPLY:
            top--;
            stack[top] *= stack[top + 1];
            break;
        case AND:
            top--;
            stack[top] &= stack[top + 1];
            break;
        case HALVE:
            stack[top] /= 2;
            break;
        case JUMP:
            at = (uint8_t)code[at];
            break;
        case JUMP_IF_ZERO:
            at = stack[top--] == 0 ? code[at] : at + 1;
            break;
        case COUNT:
            steps++;
            break;
        default:
            return steps;
        }
    }
}

int main(void) {
    gfsim_region_begin();
    const int steps = run(27);
    gfsim_region_end();
    printf("%d\n", steps);
    return 0;
}
