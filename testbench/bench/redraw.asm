# Redraws a display of 512 by 256 flat out, 80 times.
# Display width in pixels: 512
# Display height in pixels: 256
        li    $s0, 80
frame:  lui   $t0, 0x1001
        lui   $t1, 0x1009
pixel:  xor   $t2, $t0, $s0
        addiu $t0, $t0, 4
        sw    $t2, -4($t0)
        bne   $t0, $t1, pixel
        nop                           # so that it works with delay slots too
        addiu $s0, $s0, -1
        bnez  $s0, frame
        nop
