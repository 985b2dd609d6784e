; Rings, fans and aimed fire, from a sine table and an arctangent table.

.include "shared.inc"
.export _hail_fire_ring, _hail_fire_fan, _hail_fire_aimed, _hail_angle_of

.bss
volley:                         ; a copy of the hail_volley
muzzle: .res 2                  ; by axis
count:  .res 1
speed:  .res 1
middle: .res 1
spread: .res 1
VOLLEY_SIZE = * - volley
angle:  .res 2                  ; 8.8, like the step
step:   .res 2
fired:  .res 1

.rodata
; 128 sin(i), for a quarter turn of 64 steps.
sines:
        .byte   0,   3,   6,   9,  13,  16,  19,  22,  25,  28,  31,  34,  37,  40,  43,  46
        .byte  49,  52,  55,  58,  60,  63,  66,  68,  71,  74,  76,  79,  81,  84,  86,  88
        .byte  91,  93,  95,  97,  99, 101, 103, 105, 106, 108, 110, 111, 113, 114, 116, 117
        .byte 118, 119, 121, 122, 122, 123, 124, 125, 126, 126, 127, 127, 127, 128, 128, 128
        .byte 128
; The angle whose tangent is (i + 1/2) / 64.
arctangents:
        .byte   0,   1,   2,   2,   3,   3,   4,   5,   5,   6,   7,   7,   8,   8,   9,  10
        .byte  10,  11,  11,  12,  13,  13,  14,  14,  15,  15,  16,  17,  17,  18,  18,  19
        .byte  19,  20,  20,  21,  21,  22,  22,  23,  23,  23,  24,  24,  25,  25,  26,  26
        .byte  26,  27,  27,  28,  28,  28,  29,  29,  29,  30,  30,  31,  31,  31,  32,  32

.code
; Takes both arguments of a hail_fire function.
open_volley:
        sta ptr1
        stx ptr1 + 1
        ldy #VOLLEY_SIZE - 1
:       lda (ptr1),y
        sta volley,y
        dey
        bpl :-
        jsr popax
        jsr hail_open_pool
        jsr hail_find_columns
        jmp hail_measure_look

_hail_fire_ring:
        jsr open_volley
        stz step                ; step = 65536 / count
        stz step + 1
        lda #1
        ldx #16
@divide:
        asl a
        bcs :+
        cmp count
        bcc :++
:       sbc count
        sec
:       rol step
        rol step + 1
        dex
        bne @divide
        lda middle
        sta angle + 1
        lda #128                ; rounds each angle to the nearest step
        sta angle
        bra fire

_hail_fire_aimed:
        jsr open_volley
        ldx #Y_AXIS
:       lda _hail_player + Box::width,x
        lsr a
        clc
        adc _hail_player + Box::left,x
        sec
        sbc muzzle,x
        sta tmp1,x
        dex
        bpl :-
        jsr angle_of
        clc
        adc middle
        sta middle
        bra fan

_hail_fire_fan:
        jsr open_volley
fan:    stz step
        lda spread
        sta step + 1
        ldx count               ; start half of spread * (count - 1) before the middle
        dex
        jsr multiply
        lsr a
        lda tmp1
        ror a
        eor #$FF
        sec
        adc middle
        sta angle + 1
        stz angle

fire:   stz fired
        ldx #Y_AXIS
:       lda hail_size,x
        lsr a
        eor #$FF
        sec
        adc muzzle,x
        sta muzzle,x
        dex
        bpl :-
        lda count
        beq @finish
@bullet:
        ldy #Bullets::spawn
        jsr hail_call_pool
        tay
        beq @next
        inc fired
        lda muzzle + X_AXIS
        sta (X_WHOLE),y
        lda muzzle + Y_AXIS
        sta (Y_WHOLE),y
        lda angle + 1
        jsr velocity
        sta (VY_WHOLE),y
        lda tmp1
        sta (VY_FRACTION),y
        lda angle + 1
        clc
        adc #64
        jsr velocity
        sta (VX_WHOLE),y
        lda tmp1
        sta (VX_FRACTION),y
@next:  clc
        lda angle
        adc step
        sta angle
        lda angle + 1
        adc step + 1
        sta angle + 1
        dec count
        bne @bullet
@finish:
        lda fired
        ldx #0
        rts

; speed * sin(A) in 8.8, as A (high) and tmp1. Opposite angles give exact opposites. Keeps Y.
velocity:
        pha
        and #127
        cmp #65
        bcc :+
        eor #127
        inc a
:       tax
        lda sines,x
        ldx speed
        jsr multiply
        .repeat 3
        lsr a
        ror tmp1
        .endrepeat
        plx
        bpl :+
        tax
        sec
        lda #0
        sbc tmp1
        sta tmp1
        txa
        eor #$FF
        adc #0
:       rts

; A * X, as A (high) and tmp1. Keeps Y.
multiply:
        sta tmp2
        stx tmp1
        lda #0
        lsr tmp1
        .repeat 8
        bcc :+
        clc
        adc tmp2
:       ror a
        ror tmp1
        .endrepeat
        rts

_hail_angle_of:
        sta tmp2
        jsr popa
        sta tmp1
; The direction of (tmp1, tmp2): found in the first octant, then mirrored.
angle_of:
        .assert tmp2 = tmp1 + 1, lderror, "tmp1 and tmp2 must be neighbours"
        lda tmp1
        jsr magnitude
        tax
        lda tmp2
        jsr magnitude
        stx tmp3
        cmp tmp3
        bcc @shallow
        beq @shallow
        sta tmp3
        txa
        jsr octant_angle
        eor #$FF
        sec
        adc #64
        bra @mirror
@shallow:
        jsr octant_angle
@mirror:
        bit tmp1
        bpl :+
        eor #$7F                ; 128 - A
        inc a
:       ldx #0
        bit tmp2
        bmi negate
        rts

magnitude:
        bpl :+
negate: eor #$FF
        inc a
:       rts

; The angle whose tangent is A / tmp3, where A <= tmp3 <= 128.
octant_angle:
        tax
        beq @found
        ldx #32
        cmp tmp3
        beq @found
        ldx #%100               ; six bits of quotient push this marker out
        stx tmp4
@divide:
        asl a
        cmp tmp3
        bcc :+
        sbc tmp3
:       rol tmp4
        bcc @divide
        ldx tmp4
        lda arctangents,x
        rts
@found: txa
        rts
