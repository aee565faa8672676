# Put your answers in place of the zeros.
        .data
first_stall:    .word 0
first_flush:    .word 0
forwarded:      .word 0
stored:         .word 0
last_cycle:     .word 0

        .text
        nop
