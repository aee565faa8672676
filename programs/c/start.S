# Where a C program starts. The loader has cleared .bss and set $sp and $gp.
        .text
        .globl __start
__start:
        addiu $sp, $sp, -16           # a callee may save its arguments here
        move  $s0, $a0                # the arguments after --
        move  $s1, $a1
        la    $s2, __init_array_start
        la    $s3, __init_array_end
1:      beq   $s2, $s3, 2f            # call each constructor
        lw    $t9, 0($s2)
        addiu $s2, $s2, 4
        jalr  $t9
        b     1b
2:      move  $a0, $s0
        move  $a1, $s1
        jal   main
        move  $a0, $v0
        jal   exit
