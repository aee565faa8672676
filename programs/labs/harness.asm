# The harness of the three speed labs. It fills `input` with $s0 pseudo-random words that follow from
# $s1, calls the student's `solve`, and prints a hash of `output` and of what `solve` returned.
# Only the call is measured.

        .data
input:  .space 40000
output: .space 40000

        .text
main:   la    $t0, input
        move  $t1, $s0
fill:   mul   $s1, $s1, 1103515245
        addiu $s1, $s1, 12345
        sra   $t2, $s1, 20            # from -2048 to 2047
        sw    $t2, 0($t0)
        addiu $t1, $t1, -1
        addiu $t0, $t0, 4
        bnez  $t1, fill

        la    $a0, input
        la    $a1, output
        move  $a2, $s0
start:  jal   solve
done:   move  $a0, $v0
        la    $t0, output
        li    $t1, 10000
hash:   lw    $t2, 0($t0)
        mul   $a0, $a0, 31
        addu  $a0, $a0, $t2
        addiu $t1, $t1, -1
        addiu $t0, $t0, 4
        bnez  $t1, hash
        li    $v0, 34
        syscall
        li    $v0, 10
        syscall
