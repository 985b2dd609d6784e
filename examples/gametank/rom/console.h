/* The console's start-up, video timing and pad, from console.s. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include <hailshot/c/base.h>

/* Copies of the write-only registers $2007 and $2005. */
extern hail_byte console_flags, console_bank;

/* Counts vblanks. */
extern hail_byte console_ticks;

void console_await_vblank(void);

/* Waits for vblank, and shows the buffer that was being drawn. */
void console_flip(void);

enum { PAD_RIGHT = 0x01, PAD_LEFT = 0x02, PAD_DOWN = 0x04, PAD_UP = 0x08, PAD_START = 0x20 };

/* The buttons held on pad 1. */
hail_byte console_read_pad(void);

#endif
