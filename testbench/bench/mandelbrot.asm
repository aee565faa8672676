# Floating point: the iterations of a 300 by 200 picture of the Mandelbrot set, in doubles.
        .data
left:   .double -2.0
top:    .double -1.0
pitch:  .double 0.01
four:   .double 4.0
        .text
        .globl main
main:   l.d   $f20, pitch
        l.d   $f22, four
        l.d   $f2, top                # c = $f0 + $f2 i
        li    $s0, 200
        li    $s2, 0                  # iterations
row:    l.d   $f0, left
        li    $s1, 300
point:  mov.d $f4, $f0                # z = $f4 + $f6 i
        mov.d $f6, $f2
        li    $t0, 200
again:  mul.d $f8, $f4, $f4
        mul.d $f10, $f6, $f6
        add.d $f12, $f8, $f10
        c.lt.d $f22, $f12
        bc1t  escaped
        mul.d $f6, $f4, $f6
        add.d $f6, $f6, $f6
        add.d $f6, $f6, $f2
        sub.d $f4, $f8, $f10
        add.d $f4, $f4, $f0
        addiu $t0, $t0, -1
        addiu $s2, $s2, 1
        bne   $t0, $zero, again
escaped:
        add.d $f0, $f0, $f20
        addiu $s1, $s1, -1
        bne   $s1, $zero, point
        add.d $f2, $f2, $f20
        addiu $s0, $s0, -1
        bne   $s0, $zero, row
        move  $a0, $s2
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall
