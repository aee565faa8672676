# solve: $a0 points at $a2 words, and $a2 is at least 1. It returns the sum of their absolute values.
        .text
        .globl solve
solve:  sll   $t9, $a2, 2
        addu  $t9, $a0, $t9
        li    $v0, 0
next:   lw    $t0, 0($a0)
        addiu $a0, $a0, 4
        sra   $t1, $t0, 31            # all ones if it is negative, so no branch has to guess
        xor   $t0, $t0, $t1
        subu  $t0, $t0, $t1
        addu  $v0, $v0, $t0
        bne   $a0, $t9, next          # at the bottom, the loop needs no jump
        jr    $ra
