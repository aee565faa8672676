# Call-heavy: Fibonacci number 31, by plain recursion.
        .text
        .globl main
main:   li    $a0, 31
        jal   fib
        move  $a0, $v0
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall

fib:    slti  $t0, $a0, 2
        beq   $t0, $zero, recurse
        move  $v0, $a0
        jr    $ra
recurse:
        addiu $sp, $sp, -12
        sw    $ra, 8($sp)
        sw    $s0, 4($sp)
        sw    $a0, 0($sp)
        addiu $a0, $a0, -1
        jal   fib
        move  $s0, $v0
        lw    $a0, 0($sp)
        addiu $a0, $a0, -2
        jal   fib
        addu  $v0, $v0, $s0
        lw    $s0, 4($sp)
        lw    $ra, 8($sp)
        addiu $sp, $sp, 12
        jr    $ra
