# Single precision and loads: a product of two 64 by 64 matrices, 18 times over.
        .data
one:    .float 1.0
        .text
        .globl main
main:   li    $a0, 32768
        li    $v0, 9
        syscall
        move  $s0, $v0
        addiu $s1, $s0, 16384
        l.s   $f2, one
        move  $t0, $s0
        addu  $t1, $s0, $a0
fill:   swc1  $f2, 0($t0)
        addiu $t0, $t0, 4
        bne   $t0, $t1, fill

        li    $s2, 18
        li    $s3, 0
again:  move  $t0, $s0                # a row of the first
row:    li    $t1, 0                  # a column of the second, in bytes
column: move  $t2, $t0
        addu  $t3, $s1, $t1
        addiu $t4, $t0, 256
        mtc1  $zero, $f0
dot:    lwc1  $f4, 0($t2)
        lwc1  $f6, 0($t3)
        addiu $t2, $t2, 4
        mul.s $f4, $f4, $f6
        addiu $t3, $t3, 256
        add.s $f0, $f0, $f4
        bne   $t2, $t4, dot
        cvt.w.s $f0, $f0
        mfc1  $t5, $f0
        addu  $s3, $s3, $t5
        addiu $t1, $t1, 4
        slti  $t5, $t1, 256
        bne   $t5, $zero, column
        addiu $t0, $t0, 256
        bne   $t0, $s1, row
        addiu $s2, $s2, -1
        bne   $s2, $zero, again
        move  $a0, $s3
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
