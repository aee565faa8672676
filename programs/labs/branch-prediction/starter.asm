# solve: $a0 points at $a2 words, and $a2 is at least 1. It returns the sum of their absolute values.
        .text
        .globl solve
solve:  sll   $t9, $a2, 2
        addu  $t9, $a0, $t9
        li    $v0, 0
next:   beq   $a0, $t9, finish
        lw    $t0, 0($a0)
        addiu $a0, $a0, 4
        bgez  $t0, add_it
        negu  $t0, $t0
add_it: addu  $v0, $v0, $t0
        j     next
finish: jr    $ra
