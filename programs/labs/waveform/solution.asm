# The answers.
        .data
first_stall:    .word 5
first_flush:    .word 10
forwarded:      .word 12
stored:         .word 49
last_cycle:     .word 30

        .text
        nop
