# Asks the device of custom_device.cpp for gcd(1071, 462), and prints it from the interrupt handler.

        li    $s0, 0xffff0100
        li    $t0, 1071
        sw    $t0, 0($s0)
        li    $t0, 462
        sw    $t0, 4($s0)
wait:   beqz  $s1, wait
        li    $v0, 10
        syscall

        .ktext 0x80000180
        lw    $a0, 8($s0)
        li    $v0, 1
        syscall
        li    $s1, 1
        eret
