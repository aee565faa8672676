# Loads, stores and branches: insertion sort of 5,000 pseudo-random words.
        .text
        .globl main
main:   li    $a0, 20000
        li    $v0, 9
        syscall
        move  $s0, $v0
        addu  $s1, $s0, $a0
        move  $t0, $s0
        li    $t1, 1
        li    $t2, 1103515245
fill:   mul   $t1, $t1, $t2
        addiu $t1, $t1, 12345
        sw    $t1, 0($t0)
        addiu $t0, $t0, 4
        bne   $t0, $s1, fill

        addiu $t0, $s0, 4
insert: lw    $t1, 0($t0)
        move  $t2, $t0
shift:  lw    $t3, -4($t2)
        slt   $t4, $t1, $t3
        beq   $t4, $zero, place
        sw    $t3, 0($t2)
        addiu $t2, $t2, -4
        bne   $t2, $s0, shift
place:  sw    $t1, 0($t2)
        addiu $t0, $t0, 4
        bne   $t0, $s1, insert

        lw    $a0, 10000($s0)         # the median
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
