# Towers of Hanoi: read n, and print the moves that take n disks from rod A to rod C.
        .data
step:   .asciiz "Step "
disk:   .asciiz ": move disk "
rods:   .asciiz " from ? to ?\n"

        .text
main:   li    $v0, 5
        syscall
        move  $a0, $v0
        li    $a1, 'A'
        li    $a2, 'C'
        li    $a3, 'B'
        jal   hanoi
        li    $v0, 10
        syscall

# Moves $a0 disks from rod $a1 to rod $a2, with rod $a3 as the spare. $s0 counts the moves.
hanoi:  beqz  $a0, return
        addiu $sp, $sp, -8            # each argument fits in a byte
        sw    $ra, 4($sp)
        sb    $a0, 0($sp)
        sb    $a1, 1($sp)
        sb    $a2, 2($sp)
        sb    $a3, 3($sp)
        addiu $a0, $a0, -1
        lbu   $a2, 3($sp)
        lbu   $a3, 2($sp)
        jal   hanoi

        lbu   $a3, 1($sp)
        lbu   $a2, 2($sp)
        sb    $a3, rods+6
        sb    $a2, rods+11
        la    $a0, step
        li    $v0, 4
        syscall
        addiu $s0, $s0, 1
        move  $a0, $s0
        li    $v0, 1
        syscall
        la    $a0, disk
        li    $v0, 4
        syscall
        lbu   $a0, 0($sp)
        li    $v0, 1
        syscall
        la    $a0, rods
        li    $v0, 4
        syscall

        lbu   $a0, 0($sp)
        lbu   $a1, 3($sp)
        lw    $ra, 4($sp)
        addiu $a0, $a0, -1
        addiu $sp, $sp, 8
        j     hanoi                   # the second call is the last thing to do, so it is a jump
return: jr    $ra
