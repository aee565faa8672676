# Polls the keyboard five million times, in the tightest loop that there is.
        lui   $s0, 0xffff
        li    $s1, 5000000
poll:   lw    $t0, 0($s0)
        addiu $s1, $s1, -1
        andi  $t0, $t0, 1
        bnez  $s1, poll
