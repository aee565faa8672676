# solve: $a0 points at a matrix of 100 by 100 words, row by row. It writes the transpose at $a1, and
# returns 0. A row is 400 bytes.
        .text
        .globl solve
solve:  addiu $t9, $a1, 400
band:   move  $t7, $a1                # four rows at once, so each block written is filled whole
        addiu $t8, $a0, 400
column: lw    $t0, 0($a0)
        lw    $t1, 400($a0)
        lw    $t2, 800($a0)
        lw    $t3, 1200($a0)
        addiu $a0, $a0, 4
        sw    $t0, 0($t7)
        sw    $t1, 4($t7)
        sw    $t2, 8($t7)
        sw    $t3, 12($t7)
        addiu $t7, $t7, 400
        bne   $a0, $t8, column
        addiu $a1, $a1, 16
        addiu $a0, $a0, 1200
        bne   $a1, $t9, band
        li    $v0, 0
        jr    $ra
