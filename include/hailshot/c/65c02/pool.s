; Gives the kernels their view of a pool that C declared.

.include "shared.inc"

.zeropage
hail_pool:    .res 2
hail_counts:  .res 2
hail_columns: .res 16

.code
; Makes the descriptor at A/X the pool in use, and its look hail_look. Sweeps it if need be.
hail_open_pool:
        sta hail_pool
        stx hail_pool + 1
        read_address Bullets::look, hail_look
        read_address Bullets::counts, hail_counts
        .assert Bullets::counts + 1 = KILLED, error
        lda (hail_counts),y
        bne :+
        rts
:       ldy #Bullets::sweep
; Calls the C function at offset Y of the descriptor.
hail_call_pool:
        lda (hail_pool),y
        sta ptr1
        iny
        lda (hail_pool),y
        sta ptr1 + 1
        jmp (ptr1)

hail_find_columns:
        read_address Bullets::columns, hail_columns
        read_address Bullets::stride, ptr1
        ldx #0
        clc
:       lda hail_columns,x
        adc ptr1
        sta hail_columns + 2,x
        lda hail_columns + 1,x
        adc ptr1 + 1
        sta hail_columns + 3,x
        inx
        inx
        cpx #14
        bcc :-
        rts
