# Straight-line arithmetic: three million rounds of xorshift, folded into a hash.
        .text
        .globl main
main:   li    $s0, 3000000
        li    $t0, 88172645
        li    $s1, 0
round:  sll   $t1, $t0, 13
        xor   $t0, $t0, $t1
        srl   $t1, $t0, 17
        xor   $t0, $t0, $t1
        sll   $t1, $t0, 5
        xor   $t0, $t0, $t1
        addiu $s0, $s0, -1
        andi  $t2, $t0, 0xff
        sll   $t3, $s1, 5
        subu  $s1, $t3, $s1
        addu  $s1, $s1, $t2
        bne   $s0, $zero, round
        move  $a0, $s1
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
