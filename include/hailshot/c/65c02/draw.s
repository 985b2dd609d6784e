; Borrows the blitter, sets it up for a look, and draws single pictures.

.include "shared.inc"
.export _hail_draw_begin, _hail_draw_end, _hail_clear, _hail_draw, _hail_paint, _hail_fill

KEPT_FLAGS  = $06               ; the buffer shown, and the NMI
BLITTER_ON  = $11               ; with sprites that do not repeat
IRQ_ON      = $40
OPAQUE_FILL = $88
DRAWN_BUFFER = $08
CLIP        = $30

.zeropage
hail_look:        .res 2
hail_size:        .res 2        ; by axis, like the three below
hail_probe:       .res 2
hail_near_bias:   .res 2
hail_near_floor:  .res 2
hail_trail_start: .res 1
hail_trail_at:    .res 1
hail_trail_limit: .res 1
our_flags:        .res 1
our_bank:         .res 1

.bss
_hail_player:      .res 2 * .sizeof(Box)
hail_trail_x:      .res 2 * TRAIL_ROOM
hail_trail_y:      .res 2 * TRAIL_ROOM
hail_trail_width:  .res 2 * TRAIL_ROOM
hail_trail_height: .res 2 * TRAIL_ROOM
hail_buffer:       .res 1
hail_spoilt:       .res 2       ; by buffer
trail_counts:      .res 2       ; by buffer
game_flags:        .res 1
game_bank:         .res 1
game_status:       .res 1

.code
_hail_draw_begin:
        php
        sei
        plx
        stx game_status
        sta game_bank
        and #DRAWN_BUFFER
        ora #CLIP
        sta our_bank
        sta BANK

        ldx #0
        and #DRAWN_BUFFER
        beq :+
        inx
        lda #TRAIL_ROOM
:       stx hail_buffer
        sta hail_trail_start
        clc
        adc trail_counts,x
        sta hail_trail_at
        lda hail_trail_start
        adc #TRAIL_LENGTH
        sta hail_trail_limit

        jsr popa
        sta game_flags
        and #KEPT_FLAGS
        ora #BLITTER_ON
        sta FLAGS
        stz START               ; drop any IRQ that the hardware holds back
        ora #IRQ_ON
        sta FLAGS
        sta our_flags
        lda #1                  ; one clipped pixel, so that there is a blit to wait for
        sta WIDTH
        sta HEIGHT
        ldx #128
        stx VX
        stx VY
        sta START
        rts

_hail_draw_end:
        ldx hail_buffer
        lda hail_trail_at
        sec
        sbc hail_trail_start
        sta trail_counts,x
        await_blit
        lda game_flags
        stz START
        sta FLAGS
        lda game_bank
        sta BANK
        lda game_status
        pha
        plp
        rts

; Gives the size that the blitter can draw nearest to A, which was just loaded.
fit_size:
        bmi :+
        bne :++
        inc a
        rts
:       lda #127
:       rts

; Reads the size of hail_look, and leaves its width in X and Look::height in Y.
hail_measure_look:
        lda (hail_look)
        jsr fit_size
        sta hail_size + X_AXIS
        tax
        ldy #Look::height
        lda (hail_look),y
        jsr fit_size
        sta hail_size + Y_AXIS
        rts

misfit: jsr hail_measure_look
        bra measured

; Waits for the blitter, and sets every register but the position from hail_look.
hail_use_look:
        ldy #Look::height       ; a quicker hail_measure_look, for a size that fits
        lda (hail_look)
        tax
        sta hail_size + X_AXIS
        beq misfit
        lda (hail_look),y
        sta hail_size + Y_AXIS
        beq misfit
        ora hail_size + X_AXIS
        bmi misfit
measured:
        iny
        await_blit
        lda (hail_look),y
        ora our_flags
        sta FLAGS
        bmi @fill
        iny
        lda (hail_look),y
        and #7
        ora our_bank
        sta BANK
        iny
        lda (hail_look),y
        sta GX
        iny
        lda (hail_look),y
        sta GY
        stx WIDTH
        lda hail_size + Y_AXIS
        sta HEIGHT
        rts
@fill:  ldy #Look::colour
        lda (hail_look),y
        ldy hail_size + Y_AXIS
        bra set_colour_and_size

; The same for a fill of colour A, X wide and Y high. Keeps X and Y.
hail_use_fill:
        pha
        await_blit
        lda our_flags
        ora #OPAQUE_FILL
        sta FLAGS
        pla
set_colour_and_size:
        eor #$FF
        sta COLOUR
        stx WIDTH
        sty HEIGHT
        rts

; A blit is at most 127 wide, so the last column and row go first and the rest runs on after the return.
_hail_clear:
        sta tmp1
        spoil_buffer
        lda #4
@part:  pha
        tay
        ldx @sizes,y
        lda @sizes - 1,y
        tay
        lda tmp1
        jsr hail_use_fill
        txa
        jsr @place
        tax
        tya
        jsr @place
        tay
        jsr blit
        pla
        dec a
        bne @part
        rts
@place: lsr a                   ; a side of 1 lies at 127, and one of 127 at 0
        beq :+
        lda #$81
:       clc
        adc #127
        rts
@sizes: .byte 127, 127, 1, 1, 127 ; each neighbouring pair is a height and a width

_hail_draw:
        jsr _hail_paint
        open_trail
        txa
        sta hail_trail_x,y
        lda tmp2
        sta hail_trail_y,y
        advance_trail
        sty hail_trail_at
        rts

; Leaves x in X and y in tmp2.
_hail_paint:
        sta tmp2
        jsr popa
        pha
        jsr popax
        sta hail_look
        stx hail_look + 1
        jsr hail_use_look
        plx
        ldy tmp2
; Starts the idle blitter at (X, Y).
blit:
        stx VX
        sty VY
        lda #1
        sta START
        rts

_hail_fill:
        sta tmp1
        jsr popax
        sta hail_look
        stx hail_look + 1
        ldy #Box::width
        lda (hail_look),y
        beq no_fill
        jsr fit_size
        tax
        iny
        lda (hail_look),y
        beq no_fill
        jsr fit_size
        tay
        lda tmp1
        jsr hail_use_fill
        lda (hail_look)
        tax
        ldy #Box::top
        lda (hail_look),y
        tay
        bra blit
no_fill: rts

; Clears carry if the look in use, at hail_probe, hits the box at offset A from hail_player. Keeps X and Y.
hail_test_hit:
        phx
        phy
        tax
        ldy #Look::margin
        lda (hail_look),y
        sta tmp3
        ldy #X_AXIS
@axis:  lda _hail_player + Box::width,x
        beq @miss
        lda hail_size,y
        sec
        sbc tmp3
        bcc @miss
        sbc tmp3
        bcc @miss
        beq @miss
        sta tmp4                ; the size of the hit box
        lda hail_probe,y
        clc
        adc tmp3
        sec
        sbc _hail_player + Box::left,x
        cmp _hail_player + Box::width,x
        bcc @overlaps
        eor #$FF
        inc a
        cmp tmp4
        bcs @miss
@overlaps:
        inx
        iny
        cpy #Y_AXIS + 1
        bcc @axis
        clc
        bra @done
@miss:  sec
@done:  ply
        plx
        rts
