/* A static program, linked low: code, constants, a gap, the stack, data and then the heap.
   The gap is unmapped, so a stack overflow faults before it can change anything. */
ENTRY(_start)

PHDRS {
    code PT_LOAD FLAGS(5);
    constants PT_LOAD FLAGS(4);
    stack PT_LOAD FLAGS(6);
    data PT_LOAD FLAGS(6);
    thread PT_TLS;
}

SECTIONS {
    . = 0x10000;
    .text : { *(.text .text.*) } :code

    . = ALIGN(0x1000);
    .rodata : { *(.rodata .rodata.*) } :constants
    /* Those with a priority come first. Destructors run from the end. Depending on how it was
       built, picolibc walks the first two arrays one by one, or as "bothinit". */
    .init_array : ALIGN(8) {
        PROVIDE_HIDDEN(__bothinit_array_start = .);
        PROVIDE_HIDDEN(__preinit_array_start = .);
        KEEP(*(.preinit_array))
        PROVIDE_HIDDEN(__preinit_array_end = .);
        PROVIDE_HIDDEN(__init_array_start = .);
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        PROVIDE_HIDDEN(__init_array_end = .);
        PROVIDE_HIDDEN(__bothinit_array_end = .);
        PROVIDE_HIDDEN(__fini_array_start = .);
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        /* picolibc 1.8.10 runs the atexit handlers from here. */
        KEEP(*(.fini_array_onexit))
        PROVIDE_HIDDEN(__fini_array_end = .);
    } :constants

    . = ALIGN(0x100000) + 0x100000;
    .stack (NOLOAD) : { *(.stack) } :stack

    . = ALIGN(0x1000);
    .data : { *(.data .data.*) } :data
    /* One thread, so the template of its thread-local data (errno) is also its only copy. */
    .tdata : ALIGN(16) { *(.tdata .tdata.*) } :data :thread
    .tbss : { *(.tbss .tbss.*) } :data :thread
    gfsim_thread_data = SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss);
    . = ADDR(.tbss) + SIZEOF(.tbss);
    .sdata : {
        __global_pointer$ = . + 0x800;
        *(.srodata .srodata.* .sdata .sdata.*)
    } :data
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) } :data

    /DISCARD/ : { *(.eh_frame .note.*) }
}
