; The sprite sheet, and the code that copies it to the top left of sprite page 0.

.include "zeropage.inc"
.import _console_flags
.export _load_art

FLAGS = $2007
SPRITE_RAM = $4000

.charmap '.', $00               ; transparent
.charmap 'w', $07
.charmap 'r', $59
.charmap 'R', $5C
.charmap 'b', $99
.charmap 'B', $BC
.charmap 'y', $3B
.charmap 'Y', $3E
.charmap 'P', $7D

SHEET_WIDTH = 54

.rodata
sheet:
        .byte "rrrrrrwwwwww.bbbb..yyyy.w.ww.w.PP.www..w..www.w....ww."
        .byte "rRRRRrwrwwrwbBwBBbyYwYYy.wbbw.PwwPw...w.w..w..w...w..."
        .byte "rRwwRrwwrrwwbBBBBbyYYYYywbBBbwPwwPww..www..w..w....w.."
        .byte "rRwwRrwwrrwwbBBBBbyYYYYywbBBbw.PP.w...w.w..w..w.....w."
        .byte "rRRRRrwrwwrwbBBBBbyYYYYy.wbbw.....w...w.w.www.www.ww.."
        .byte "rrrrrrwwwwww.bbbb..yyyy.w.ww.w........................"
        .byte "www..w..www.www.w.w.www.www.www.www.www.w.w.www.ww...."
        .byte "w.w.ww....w...w.w.w.w...w.....w.w.w.w.w.w.w..w..w.w..."
        .byte "w.w..w..www..ww.www.www.www...w.www.www.www..w..w.w..."
        .byte "w.w..w..w.....w...w...w.w.w..w..w.w...w.www..w..w.w..."
        .byte "www.www.www.www...w.www.www..w..www.www.w.w.www.w.w..."
SHEET_HEIGHT = (* - sheet) / SHEET_WIDTH

.code
; The CPU sees the quadrant of sprite RAM that the last blit read, which must be the top left one.
_load_art:
        stz FLAGS
        lda #<sheet
        sta ptr1
        lda #>sheet
        sta ptr1 + 1
        ldx #0
@row:   txa
        lsr a
        ora #>SPRITE_RAM
        sta ptr2 + 1
        stz ptr2
        ror ptr2
        ldy #SHEET_WIDTH - 1
:       lda (ptr1),y
        sta (ptr2),y
        dey
        bpl :-
        lda ptr1
        clc
        adc #SHEET_WIDTH
        sta ptr1
        bcc :+
        inc ptr1 + 1
:       inx
        cpx #SHEET_HEIGHT
        bne @row
        lda _console_flags
        sta FLAGS
        rts
