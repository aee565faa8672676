# Towers of Hanoi: read n, and print the moves that take n disks from rod A to rod C.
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

# Moves $a0 disks from rod $a1 to rod $a2, with rod $a3 as the spare.
hanoi:  # Your code goes here.
        jr    $ra
