; Steps, tests and draws every formation, as formation.h does in portable C.

.include "shared.inc"
.export _hail_formations, _hail_formations_frame

ROW      = 2
CONVEYOR = 3
PATROL   = 4
.enum
        LEFT
        RIGHT
        UP
        DOWN
.endenum

RECORD_SIZE = 10

.zeropage
along:  .res 1                  ; a conveyor member's place on its track's axis
anchor: .res 1
left:   .res 1                  ; members still to draw
hit:    .res 1

.bss
_hail_formations: .res RECORD_SIZE * (MAX_FORMATIONS + 1)

; X holds a record's offset plus 1. That makes records as fast as split arrays, and X, being odd, a value
; that starts a blit.
record           = _hail_formations - 1
kind             = record + 0
at_x             = record + 1
at_y             = record + 2
count            = record + 3
row_spacing      = record + 4
row_frames       = record + 5
row_speed        = record + 6
row_elapsed      = record + 8
row_y_fraction   = record + 9
belt_direction   = record + 4
belt_phase       = record + 5
patrol_width     = record + 3
patrol_height    = record + 4
patrol_direction = record + 5
patrol_turn      = record + 6

; Draws a member and writes it to the trail at Y. The arguments are operands for lda.
.macro draw_member member_x, member_y, near, resume
        lda member_y
        sta VY
        sta hail_trail_y,y
        branch_if_near Y_AXIS, near
resume: await_blit
        lda member_x
        sta VX
        stx START
        sta hail_trail_x,y
.endmacro

.macro test_near_member member_x, member_y, resume
        lda member_y
        sta hail_probe + Y_AXIS
        lda member_x
        jsr test_member
        bra resume
.endmacro

.rodata
next_direction: .byte DOWN, UP, LEFT, RIGHT

.code
_hail_formations_frame:
        sta hail_look
        stx hail_look + 1
        jsr hail_use_look
        watch PLAYER_BOX, Y_AXIS
        open_trail
        stz hit
        stz _hail_formations + RECORD_SIZE * MAX_FORMATIONS
        ldx #1
        jmp formation

; Notes whether a member at x = A and hail_probe's y hits the player. Leaves carry clear.
test_member:
        sta hail_probe + X_AXIS
        sec
        sbc _hail_player + Box::left
        cmp _hail_player + Box::width
        bcc @near
        adc hail_size + X_AXIS
        bcs @near
        rts
@near:  lda #PLAYER_BOX
        jsr hail_test_hit
        bcs :+
        stx hit
:       clc
        rts

turn:   phy
        ldy patrol_direction,x
        lda next_direction,y
        cmp #UP
        ldy patrol_width,x
        bcc :+
        ldy patrol_height,x
:       sta patrol_direction,x
        tya
        ply
        sta patrol_turn,x
        cmp #0
        bne walk
        lda patrol_width,x      ; this side has no length
        ora patrol_height,x
        bne turn
        lda #LEFT
        sta patrol_direction,x
        inc patrol_turn,x
        bra draw_patrol

patrol_near:
        test_near_member {at_x,x}, {at_y,x}, patrol_tested
go_up:  dec at_y,x
        bra draw_patrol
go_sideways:
        bcs :+
        dec at_x,x
        bra draw_patrol
:       inc at_x,x
        bra draw_patrol

; A patrol has nobody to share its overhead with, so it gets the shortest path.
patrol: dec patrol_turn,x
        beq turn
walk:   lda patrol_direction,x
        lsr a
        beq go_sideways
        bcc go_up
        inc at_y,x
draw_patrol:
        draw_member {at_x,x}, {at_y,x}, patrol_near, patrol_tested
        iny
next:   txa                     ; carry is clear
        adc #RECORD_SIZE
        tax
formation:
        lda kind,x
        cmp #PATROL
        beq patrol
        cmp #ROW
        beq row
        cmp #CONVEYOR
        bne :+
        jmp conveyor
:       cpy hail_trail_limit
        bcc :+
        ldy hail_trail_limit
:       sty hail_trail_at
        lda hit
        and #1
        ldx #0
        rts

row:    clc
        lda row_y_fraction,x
        adc row_speed,x
        sta row_y_fraction,x
        lda at_y,x
        adc row_speed + 1,x
        sta at_y,x
        sta VY
        branch_if_near Y_AXIS, row_near
row_tested:
        lda count,x
        beq row_drawn
        sta left
        lda at_x,x
@member:
        await_blit
        sta hail_trail_x,y
        sta VX
        stx START
        lda at_y,x
        sta hail_trail_y,y
        lda hail_trail_x,y
        advance_trail
        clc
        adc row_spacing,x
        dec left
        bne @member
row_drawn:
        lda row_elapsed,x
        inc a
        cmp row_frames,x
        bne :+
        lda #0                  ; carry is set
        sbc row_speed,x
        sta row_speed,x
        lda #0
        sbc row_speed + 1,x
        sta row_speed + 1,x
        lda #0
:       sta row_elapsed,x
drawn:  clc
        jmp next

row_near:
        lda at_y,x
        sta hail_probe + Y_AXIS
        lda count,x
        beq row_drawn
        sta left
        lda at_x,x
:       jsr test_member
        lda hail_probe + X_AXIS
        adc row_spacing,x
        dec left
        bne :-
        bra row_tested

; Draws a conveyor whose anchor, along its track, is A plus carry. tmp1 is a member's phase, and tmp2 is $FF
; if the track lies before the anchor, when the carry completes the negation.
.macro run_belt member_x, member_y
        .scope
        adc #0
        sta anchor
        lda belt_phase,x
again:  and #127
        sta tmp1
        lsr a
        eor tmp2
        clc
        adc anchor
        sta along
        draw_member {member_x}, {member_y}, nearby, tested
        advance_trail
        lda tmp1
        clc
        adc #16
        dec left
        bne again
        jmp next                ; the phase is below 144, so carry is clear
nearby: test_near_member {member_x}, {member_y}, tested
        .endscope
.endmacro

conveyor:
        dec belt_phase,x
        lda count,x
        beq drawn
        sta left
        stz tmp2
        lda belt_direction,x
        lsr a
        bcc :+
        dec tmp2
:       and #$FF
        bne vertical
        lda at_x,x
        run_belt along, {at_y,x}
vertical:
        lda at_y,x
        run_belt {at_x,x}, along
