# Bytes and short calls: counts the words and vowels of a sentence, 36,000 times over.
        .data
text:   .asciiz "A pipeline does not shorten one instruction; it lets the next one start sooner."
vowel:  .byte 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0
        .byte 0, 0, 0, 0
        .text
        .globl main
main:   li    $s0, 36000
        li    $s1, 0
        la    $s3, vowel
        li    $s4, 32
again:  la    $s2, text
next:   lbu   $a0, 0($s2)
        addiu $s2, $s2, 1
        beq   $a0, $zero, ended
        jal   score
        addu  $s1, $s1, $v0
        j     next
ended:  addiu $s0, $s0, -1
        bne   $s0, $zero, again
        move  $a0, $s1
        li    $v0, 1
        syscall
        li    $v0, 10
        syscall

score:  li    $v0, 100
        beq   $a0, $s4, scored
        andi  $t0, $a0, 31
        addu  $t0, $s3, $t0
        lbu   $v0, 0($t0)
scored: jr    $ra
