        .data
list:   .word 7, 12, 30
        .text
        lui   $s0, 0x1001
        li    $s1, 3
loop:   lw    $t0, 0($s0)
        addu  $t1, $t1, $t0
        addiu $s0, $s0, 4
        addiu $s1, $s1, -1
        bnez  $s1, loop
        sw    $t1, 0($s0)
