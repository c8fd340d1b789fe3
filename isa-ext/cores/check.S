/* Runs an instruction on a list of operands, and prints its results. gfsim/engines/rtl/check.py
   writes cases.h, and reads the output. */

    .option norelax

    /* `word` names a0 to a4 as rs1, rs2, rs3, rd and rd2. */
    .macro case word, operands:vararg
    .section .rodata
    .word \operands
    .bss
    .skip 10
    .text
    jal load
    .word \word
    jal record
    .endm

    .section .rodata
    .balign 4
operands:
    .bss
output:

    .text
load:
    .irp number, 0, 1, 2, 3, 4
    lw a\number, 4 * \number(s0)
    .endr
    addi s0, s0, 20
    ret

    /* Seven bits a byte, since a guest's output is text. */
record:
    .irp result, a3, a4
    .irp piece, 0, 1, 2, 3, 4
    srli t0, \result, 7 * \piece
    andi t0, t0, 0x7f
    sb t0, \piece(s1)
    .endr
    addi s1, s1, 5
    .endr
    ret

    .globl _start
_start:
    lla s0, operands
    lla s1, output
#include "cases.h"
    li a0, 1
    lla a1, output
    sub a2, s1, a1
    li a7, 64
    ecall
    li a0, 0
    li a7, 93
    ecall
