# Where a C program starts. The loader has cleared .bss and set $sp and $gp.
        .text
        .globl __start
__start:
        addiu $sp, $sp, -16           # a callee may save its arguments here
        jal   main                    # with the $a0 and $a1 of the arguments after --
        move  $a0, $v0
        jal   exit
