/* No compiler has a say in this program, so its cycles are the machine file's alone. */
#include "gfsim_guest.h"
    .option norelax
    .text
    .globl _start
    .balign 256
_start:
    la s0, table
    li s1, 200
    gfsim_region_begin
1:  lw t0, 0(s0)
    rot.xor t1, t0, s1
    mul t2, t1, t1
    polymul t3, t4, t2, s1
    pick t5, t3, t4, t1
    tally s2, t5
    sw s2, 4(s0)
    andi t0, s1, 3
    bnez t0, 2f
    divu s2, s2, s1
2:  addi s0, s0, 24
    addi s1, s1, -1
    bnez s1, 1b
    gfsim_region_end
    li a0, 0
    li a7, 93
    ecall
    .bss
    .balign 4096
table:
    .skip 4800
