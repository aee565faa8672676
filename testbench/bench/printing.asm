# Print-heavy: 200,000 lines of a table of squares, four syscalls each.
        .data
squared: .asciiz " squared is "
        .text
        .globl main
main:   li    $s0, 0
        li    $s1, 200000
line:   move  $a0, $s0
        li    $v0, 1
        syscall
        la    $a0, squared
        li    $v0, 4
        syscall
        mul   $a0, $s0, $s0
        li    $v0, 1
        syscall
        li    $a0, 10
        li    $v0, 11
        syscall
        addiu $s0, $s0, 1
        bne   $s0, $s1, line
        li    $v0, 10
        syscall
