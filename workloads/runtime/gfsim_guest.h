/* What a program that gfsim measures can call, on RISC-V and natively. This header is public. */
#ifndef GFSIM_GUEST_H
#define GFSIM_GUEST_H

/* The markers are gem5's work_begin and work_end operations. They are not counted. gfsim reads
 * their opcode and their two values of funct7 from these lines. */
#define GFSIM_MARKER_OPCODE 0x7b
#define GFSIM_MARKER_BEGIN 0x5a
#define GFSIM_MARKER_END 0x5b

#ifdef __ASSEMBLER__

/* Both may change a0 and a1. */
/* clang-format off */
.macro gfsim_region_begin
    .insn r GFSIM_MARKER_OPCODE, 0, GFSIM_MARKER_BEGIN, x0, x0, x0
.endm
.macro gfsim_region_end
    .insn r GFSIM_MARKER_OPCODE, 0, GFSIM_MARKER_END, x0, x0, x0
.endm
/* clang-format on */

#else

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Read exactly `size` bytes of standard input. The program fails where there are fewer. */
void gfsim_read(void *buffer, size_t size);

/* Write `size` bytes to standard output. */
void gfsim_write(const void *buffer, size_t size);

/* Bound the measured region. Several regions add up. A program with none is measured whole. */
#ifdef __riscv

#define GFSIM_QUOTED(text) #text
#define GFSIM_MARKER(opcode, funct7)                                                               \
    ".insn r " GFSIM_QUOTED(opcode) ", 0, " GFSIM_QUOTED(funct7) ", x0, x0, x0"

static inline __attribute__((always_inline)) void gfsim_region_begin(void) {
    __asm__ volatile(GFSIM_MARKER(GFSIM_MARKER_OPCODE, GFSIM_MARKER_BEGIN)::: "a0", "a1", "memory");
}

static inline __attribute__((always_inline)) void gfsim_region_end(void) {
    __asm__ volatile(GFSIM_MARKER(GFSIM_MARKER_OPCODE, GFSIM_MARKER_END)::: "a0", "a1", "memory");
}

#else

void gfsim_region_begin(void);
void gfsim_region_end(void);

#endif

#ifdef __cplusplus
}
#endif
#endif
#endif
