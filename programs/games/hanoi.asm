# Towers of Hanoi. Reads a number of disks, 1 to 15, and prints the moves that take them from rod A
# to rod C.
#
#     echo 3 | ./dev run programs/games/hanoi.asm

        .eqv PRINT_INT     1
        .eqv PRINT_STRING  4
        .eqv READ_INT      5
        .eqv EXIT          10
        .eqv PRINT_CHAR    11
        .eqv EXIT_WITH     17
        .eqv MAX_DISKS     15

        .data
step:   .asciiz "Step "
disk:   .asciiz ": move disk "
from:   .asciiz " from "
to:     .asciiz " to "
refusal: .asciiz "The number of disks must be from 1 to 15.\n"

        .macro print_string(%label)
        la    $a0, %label
        li    $v0, PRINT_STRING
        syscall
        .end_macro

        .macro print(%service, %register)
        move  $a0, %register
        li    $v0, %service
        syscall
        .end_macro

        .text
        .globl main
main:   li    $v0, READ_INT
        syscall
        blez  $v0, refuse
        bgt   $v0, MAX_DISKS, refuse

        li    $s0, 0                  # moves made so far
        move  $a0, $v0
        li    $a1, 'A'
        li    $a2, 'C'
        li    $a3, 'B'
        jal   solve
        li    $v0, EXIT
        syscall

refuse: print_string(refusal)
        li    $a0, 1
        li    $v0, EXIT_WITH
        syscall

# Moves $a0 disks from rod $a1 to rod $a2, with rod $a3 as the spare.
solve:  beqz  $a0, solved
        addiu $sp, $sp, -20
        sw    $ra, 16($sp)
        sw    $a0, 0($sp)
        sw    $a1, 4($sp)
        sw    $a2, 8($sp)
        sw    $a3, 12($sp)

        addiu $a0, $a0, -1            # the smaller disks go to the spare,
        lw    $a2, 12($sp)
        lw    $a3, 8($sp)
        jal   solve

        lw    $a0, 0($sp)             # the largest goes to the target,
        lw    $a1, 4($sp)
        lw    $a2, 8($sp)
        jal   print_move

        lw    $a0, 0($sp)             # and the smaller ones go on top of it
        lw    $a1, 12($sp)
        lw    $a2, 8($sp)
        lw    $a3, 4($sp)
        addiu $a0, $a0, -1
        jal   solve

        lw    $ra, 16($sp)
        addiu $sp, $sp, 20
solved: jr    $ra

# Counts and prints the move of disk $a0 from rod $a1 to rod $a2.
print_move:
        move  $t0, $a0
        addiu $s0, $s0, 1
        print_string(step)
        print(PRINT_INT, $s0)
        print_string(disk)
        print(PRINT_INT, $t0)
        print_string(from)
        print(PRINT_CHAR, $a1)
        print_string(to)
        print(PRINT_CHAR, $a2)
        li    $t0, '\n'
        print(PRINT_CHAR, $t0)
        jr    $ra
