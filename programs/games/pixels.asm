# Rectangles and text on a bitmap display that is 64 units wide. Include it at the end, after an
# .eqv that gives DISPLAY's address. The functions change only $a, $t and $v registers.

        .data
# Three by five, from '0' to 'Z'. In octal, each digit is a row.
font:
        .half 075557, 026227, 071747, 071317, 055711  # 01234
        .half 074717, 074757, 071122, 075757, 075717  # 56789
        .half 0:7
        .half 025755, 065656, 034443, 065556, 074647, 074644, 034553  # ABCDEFG
        .half 055755, 072227, 011152, 055655, 044447, 057755, 065555  # HIJKLMN
        .half 025552, 065644, 025563, 065655, 034216, 072222, 055557  # OPQRSTU
        .half 055552, 055775, 055255, 055222, 071247  # VWXYZ

        .text
# Fills $a2 by $a3 units at column $a0 and row $a1 with colour $v0.
fill_rectangle:
        sll   $t0, $a1, 6
        addu  $t0, $t0, $a0
        sll   $t0, $t0, 2             # the row's first unit, as an offset
fill_row:
        move  $t1, $t0
        move  $t2, $a2
fill_unit:
        sw    $v0, DISPLAY($t1)
        addiu $t2, $t2, -1
        addiu $t1, $t1, 4
        bnez  $t2, fill_unit
        addiu $a3, $a3, -1
        addiu $t0, $t0, 256
        bnez  $a3, fill_row
        jr    $ra

# Draws the string at $a2, of digits, capitals and spaces, at column $a0 and row $a1 in colour $a3.
draw_text:
        sll   $t0, $a1, 6
        addu  $t0, $t0, $a0
        sll   $t0, $t0, 2
draw_letter:
        lbu   $t1, 0($a2)
        addiu $a2, $a2, 1
        beqz  $t1, text_drawn
        beq   $t1, ' ', letter_drawn
        addiu $t1, $t1, -48           # '0'
        sll   $t1, $t1, 1
        lhu   $t1, font($t1)
        sll   $t1, $t1, 17            # the next dot is the sign bit
        move  $t2, $t0
letter_row:
        li    $t3, 3
letter_dot:
        bgez  $t1, dot_drawn
        sw    $a3, DISPLAY($t2)
dot_drawn:
        addiu $t3, $t3, -1
        sll   $t1, $t1, 1
        addiu $t2, $t2, 4
        bnez  $t3, letter_dot
        addiu $t2, $t2, 244           # down a row, and back three units
        bnez  $t1, letter_row
letter_drawn:
        addiu $t0, $t0, 16
        j     draw_letter
text_drawn:
        jr    $ra
