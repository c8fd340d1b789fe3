ENTRY(_start)
SECTIONS { .text 0 : { *(.text) } }
