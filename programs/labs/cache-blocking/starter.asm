# solve: $a0 points at a matrix of 100 by 100 words, row by row. It writes the transpose at $a1, and
# returns 0. A row is 400 bytes.
        .text
        .globl solve
solve:  addiu $t9, $a1, 400
row:    move  $t1, $a1                # a row is read, and a column is written
        addiu $t8, $a0, 400
word:   lw    $t0, 0($a0)
        addiu $a0, $a0, 4
        sw    $t0, 0($t1)
        addiu $t1, $t1, 400
        bne   $a0, $t8, word
        addiu $a1, $a1, 4
        bne   $a1, $t9, row
        li    $v0, 0
        jr    $ra
