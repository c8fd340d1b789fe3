/* The Linux system calls that the builtin engine, gem5 and qemu-user all serve. */
#ifndef GFSIM_LINUX_CALL_H
#define GFSIM_LINUX_CALL_H

enum {
    LINUX_UNLINKAT = 35,
    LINUX_OPENAT = 56,
    LINUX_CLOSE = 57,
    LINUX_LSEEK = 62,
    LINUX_READ = 63,
    LINUX_WRITE = 64,
    LINUX_EXIT = 93,
    LINUX_BRK = 214,
    /* Not in Linux itself: calls of the early RISC-V ports, which gem5 still serves. */
    LINUX_OLD_OPEN = 1024,
    LINUX_OLD_LSEEK = 1057,
};

/* A result from -4095 to -1 is a negated error number. */
static inline long linux_call(long number, long first, long second, long third, long fourth,
                              long fifth) {
    register long a0 __asm__("a0") = first;
    register long a1 __asm__("a1") = second;
    register long a2 __asm__("a2") = third;
    register long a3 __asm__("a3") = fourth;
    register long a4 __asm__("a4") = fifth;
    register long a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a7) : "memory");
    return a0;
}

#endif
