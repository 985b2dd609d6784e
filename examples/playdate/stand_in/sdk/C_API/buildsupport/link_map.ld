/* As with the SDK's map, the image starts at 0 and has three sections and no unwind index. */
ENTRY(eventHandlerShim)

SECTIONS {
  .text 0 : { *(.text .text.* .rodata .rodata.*) }
  .data : { *(.data .data.*) }
  .bss : { *(.bss .bss.* COMMON) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
