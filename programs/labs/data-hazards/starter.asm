# solve: $a0 points at $a2 words, and $a1 at room for as many. $a2 is even, and at least 2.
# For each pair (x, y), it writes x + y and then x - y. It returns 0.
        .text
        .globl solve
solve:  sll   $t9, $a2, 2
        addu  $t9, $a0, $t9
pair:   lw    $t0, 0($a0)
        lw    $t1, 4($a0)
        addu  $t2, $t0, $t1
        sw    $t2, 0($a1)
        subu  $t3, $t0, $t1
        sw    $t3, 4($a1)
        addiu $a1, $a1, 8
        addiu $a0, $a0, 8
        bne   $a0, $t9, pair
        li    $v0, 0
        jr    $ra
