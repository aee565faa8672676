# Conway's Game of Life. Reads a grid of 0s and 1s, up to 100 by 100, from life-input.txt in the
# working directory, asks for a number of generations, and writes the result to life-output.txt.
# Cells beyond the edge are dead.
#
#     cd programs/games && echo 4 | ../../dev run life.asm

        .eqv PRINT_STRING  4
        .eqv READ_INT      5
        .eqv EXIT          10
        .eqv OPEN          13
        .eqv READ          14
        .eqv WRITE         15
        .eqv CLOSE         16
        .eqv EXIT_WITH     17

        .eqv MAX_SIDE        100
        .eqv MAX_GENERATIONS 50

# A grid has a byte for each cell and a border of dead cells, so no neighbour needs an edge test.
        .eqv STRIDE        102        # bytes from one row to the next
        .eqv FIRST_CELL    103
        .eqv GRID_BYTES    10404
        .eqv TEXT_BYTES    12000      # more than any legal file, CRLF included

        .data
input_name:  .asciiz "life-input.txt"
output_name: .asciiz "life-output.txt"
prompt:      .asciiz "Generations (0 to 50): "
finished:    .asciiz "Wrote life-output.txt.\n"
no_input:    .asciiz "Cannot read life-input.txt in the working directory.\n"
no_output:   .asciiz "Cannot write life-output.txt.\n"
bad_grid:    .asciiz "life-input.txt must hold 1 to 100 lines of 0s and 1s, all of one length, 100 at most.\n"
bad_count:   .asciiz "The number of generations must be from 0 to 50.\n"
grid_a:      .space GRID_BYTES
grid_b:      .space GRID_BYTES
text:        .space TEXT_BYTES
             .byte 0                  # room for a final line end

# Throughout: $s0 is this generation's grid, $s1 the next one's, $s2 the rows and $s3 the columns.
        .text
        .globl main
main:   la    $s0, grid_a
        la    $s1, grid_b
        jal   read_grid

        la    $a0, prompt
        li    $v0, PRINT_STRING
        syscall
        li    $v0, READ_INT
        syscall
        move  $s4, $v0
        la    $a0, bad_count
        bgtu  $s4, MAX_GENERATIONS, fail

evolve: beqz  $s4, done
        jal   next_generation
        move  $t0, $s0                # swap the grids
        move  $s0, $s1
        move  $s1, $t0
        addiu $s4, $s4, -1
        j     evolve

done:   jal   write_grid
        la    $a0, finished
        li    $v0, PRINT_STRING
        syscall
        li    $v0, EXIT
        syscall

# Prints the message at $a0 and exits with status 1.
fail:   li    $v0, PRINT_STRING
        syscall
        li    $a0, 1
        li    $v0, EXIT_WITH
        syscall

# Fills the grid at $s0 from the input file, and sets $s2 and $s3.
read_grid:
        la    $a0, input_name
        li    $a1, 0                  # for reading
        li    $v0, OPEN
        syscall
        la    $a0, no_input
        bltz  $v0, fail
        move  $a0, $v0
        la    $a1, text
        li    $a2, TEXT_BYTES
        li    $v0, READ
        syscall
        move  $t1, $v0
        li    $v0, CLOSE
        syscall

        la    $a0, bad_grid
        beq   $t1, TEXT_BYTES, fail
        move  $t0, $a1                # the next character
        addu  $t1, $t0, $t1           # the last one, which we make a line end
        li    $t2, '\n'
        sb    $t2, 0($t1)
        lbu   $t2, 0($t0)
        bne   $t2, 0xef, first_row
        addiu $t0, $t0, 3             # Notepad's byte-order mark
first_row:
        li    $s2, 0
        addiu $t3, $s0, FIRST_CELL    # this row in the grid
        li    $t4, 0                  # cells in it so far
parse:  bgtu  $t0, $t1, parsed
        lbu   $t2, 0($t0)
        addiu $t0, $t0, 1
        beq   $t2, '\n', line_end
        beq   $t2, '\r', line_end
        beq   $t2, ' ', parse
        addiu $t2, $t2, -48           # '0'
        bgtu  $t2, 1, fail
        beq   $t4, MAX_SIDE, fail
        beq   $s2, MAX_SIDE, fail
        addu  $t5, $t3, $t4
        sb    $t2, 0($t5)
        addiu $t4, $t4, 1
        j     parse
line_end:
        beqz  $t4, parse              # a blank line
        movz  $s3, $t4, $s2           # the first row sets the width
        bne   $t4, $s3, fail
        addiu $s2, $s2, 1
        addiu $t3, $t3, STRIDE
        li    $t4, 0
        j     parse
parsed: beqz  $s2, fail
        jr    $ra

# Computes the grid at $s1 from the one at $s0. A window of three column sums slides along each row.
next_generation:
        li    $t0, 0                  # row
row:    mul   $t1, $t0, STRIDE
        addiu $t1, $t1, FIRST_CELL
        addu  $t2, $s1, $t1           # the cell to write
        addu  $t1, $s0, $t1           # the cell to read
        addu  $t3, $t1, $s3           # the end of its row
        li    $t4, 0                  # live cells in the column to the left,
        lbu   $t5, -STRIDE($t1)       # in this one,
        lbu   $t7, 0($t1)
        lbu   $t8, STRIDE($t1)
        addu  $t5, $t5, $t7
        addu  $t5, $t5, $t8
cell:   lbu   $t9, 0($t1)
        addiu $t1, $t1, 1
        lbu   $t6, -STRIDE($t1)       # and in the one to the right
        lbu   $t7, 0($t1)
        lbu   $t8, STRIDE($t1)
        addu  $t6, $t6, $t7
        addu  $t6, $t6, $t8

        addu  $t7, $t4, $t5
        addu  $t7, $t7, $t6
        subu  $t7, $t7, $t9           # neighbours
        or    $t7, $t7, $t9           # 3 now means: three of them, or two and alive
        xori  $t7, $t7, 3
        sltiu $t7, $t7, 1
        sb    $t7, 0($t2)

        addiu $t2, $t2, 1
        move  $t4, $t5
        move  $t5, $t6
        bne   $t1, $t3, cell
        addiu $t0, $t0, 1
        bne   $t0, $s2, row
        jr    $ra

# Writes the grid at $s0 to the output file.
write_grid:
        la    $t0, text
        addiu $t1, $s0, FIRST_CELL
        move  $t2, $s2                # rows to go
write_row:
        li    $t3, 0
write_cell:
        addu  $t4, $t1, $t3
        lbu   $t4, 0($t4)
        addiu $t3, $t3, 1
        addiu $t4, $t4, '0'
        sb    $t4, 0($t0)
        addiu $t0, $t0, 1
        bne   $t3, $s3, write_cell
        li    $t4, '\n'
        sb    $t4, 0($t0)
        addiu $t2, $t2, -1
        addiu $t0, $t0, 1
        addiu $t1, $t1, STRIDE
        bnez  $t2, write_row

        la    $a0, output_name
        li    $a1, 1                  # for writing
        li    $v0, OPEN
        syscall
        la    $a0, no_output
        bltz  $v0, fail
        move  $a0, $v0
        la    $a1, text
        subu  $a2, $t0, $a1
        li    $v0, WRITE
        syscall
        li    $v0, CLOSE
        syscall
        jr    $ra
