# Cache-missing: running sums down the columns of a 256 by 256 matrix. Every load misses.
        .text
        .globl main
main:   li    $a0, 262144
        li    $v0, 9
        syscall
        move  $s0, $v0
        addu  $s3, $s0, $a0           # the end of the matrix
        li    $s1, 90                 # passes
        li    $s2, 1                  # sum
pass:   li    $t0, 0                  # column, in bytes
column: addu  $t1, $s0, $t0
        addu  $t3, $s3, $t0
cell:   lw    $t2, 0($t1)
        addu  $s2, $s2, $t2
        xor   $t2, $s2, $t0
        sw    $t2, 0($t1)
        addiu $t1, $t1, 1024
        bne   $t1, $t3, cell
        addiu $t0, $t0, 4
        slti  $t2, $t0, 1024
        bne   $t2, $zero, column
        addiu $s1, $s1, -1
        bne   $s1, $zero, pass
        move  $a0, $s2
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
