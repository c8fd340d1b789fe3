/* The first page of memory on a real core: it starts the guest, and hands its traps to harness.cc.
   Its cycles are never counted. */

#if __riscv_xlen == 64
#define LOAD ld
#define STORE sd
#else
#define LOAD lw
#define STORE sw
#endif

/* The order is that of Slot in harness.cc. */
#define SLOT(number) (0x400 + 8 * (number))(zero)
#define ARGUMENT(number) SLOT(number)
#define CAUSE SLOT(8)
#define PC SLOT(9)
#define STACK SLOT(10)
#define STALE_ADDRESS SLOT(11)
#define STALE_WORD SLOT(12)
#define SERVE_TRAP SLOT(13)
#define FIND_STALE SLOT(14)
#define RETURN_TO_MACHINE_MODE (3 << 11)

    .option arch, +zicsr
    .option norelax
    .text
    .globl _start
_start:
    j trap

    .org 0x80
    csrw mtvec, zero
#if __riscv_xlen == 32
    /* CV32E40X starts with its counters stopped. CVA6 lacks this register. */
    csrw mcountinhibit, zero
#endif
    li sp, RETURN_TO_MACHINE_MODE
    csrs mstatus, sp
    LOAD sp, PC
    csrw mepc, sp
    LOAD sp, STACK
    mret

trap:
    .irp number, 0, 1, 2, 3, 4, 5, 7
    STORE a\number, ARGUMENT(\number)
    .endr
    csrr a0, mcause
    STORE a0, CAUSE
    csrr a0, mepc
    STORE a0, PC
    addi a0, a0, 4
    csrw mepc, a0
    fence
    sw zero, SERVE_TRAP

    /* A data cache has not seen what the call put into memory, so store those words again. */
1:  fence
    LOAD a0, STALE_ADDRESS
    beqz a0, 2f
    lw a1, STALE_WORD
    sw a1, 0(a0)
    fence
    sw zero, FIND_STALE
    j 1b

2:  .irp number, 0, 1
    LOAD a\number, ARGUMENT(\number)
    .endr
    mret
