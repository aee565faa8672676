# Branchy: the longest Collatz chain that starts below 60,000. Odd or even is hard to guess.
        .text
        .globl main
main:   li    $s0, 1                  # start
        li    $s1, 0                  # longest chain
        li    $s2, 60000
        li    $s3, 1
start:  move  $t0, $s0
        li    $t1, 0
step:   beq   $t0, $s3, chain_end
        andi  $t2, $t0, 1
        addiu $t1, $t1, 1
        bne   $t2, $zero, odd
        srl   $t0, $t0, 1
        j     step
odd:    sll   $t2, $t0, 1
        addu  $t0, $t0, $t2
        addiu $t0, $t0, 1
        j     step
chain_end:
        slt   $t2, $s1, $t1
        beq   $t2, $zero, next
        move  $s1, $t1
next:   addiu $s0, $s0, 1
        bne   $s0, $s2, start
        move  $a0, $s1
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
