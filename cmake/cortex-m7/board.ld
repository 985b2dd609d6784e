/* QEMU's mps2-an500 board. QEMU loads each section in place, so start-up copies nothing. */
MEMORY {
  CODE (rx) : ORIGIN = 0x00000000, LENGTH = 4M
  DATA (rw) : ORIGIN = 0x20000000, LENGTH = 3M
  STACK (rw) : ORIGIN = 0x20300000, LENGTH = 1M
}
ENTRY(board_reset)

SECTIONS {
  .text : {
    LONG(board_stack_top)
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    KEEP(*(.init))
    KEEP(*(.fini))
  } > CODE
  .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > CODE
  .init_array : { __init_array_start = .; KEEP(*(SORT(.init_array*))) __init_array_end = .; } > CODE
  .data : { *(.data .data.*) } > DATA
  .bss : { __bss_start__ = .; *(.bss .bss.* COMMON) . = ALIGN(8); __bss_end__ = .; end = .; __end__ = .; } > DATA
  board_stack_top = ORIGIN(STACK) + LENGTH(STACK);
}
