# Connect Four, for two players. Type a column from 1 to 7; four in a line wins.
#
#     ./dev run programs/games/connect-four.asm
#
# Bitmap Display Configuration:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 512
# - Display height in pixels: 512
# - Base Address for Display: 0x10040000 (heap)

        .include "common.asm"

        .eqv DISPLAY      0x10040000
        .eqv COLUMNS      7
        .eqv BOARD_COLOUR 0x1f4fc4
        .eqv BACKGROUND   0x10141c
        .eqv WHITE        0xffffff

# The board has a byte for each cell: 0, or the player 1 or 2. A cell's number is 8 * row + column,
# with row 0 at the bottom. Column 7 and the rows beyond both ends stay empty, so a line of tokens
# ends there by itself and needs no test for the edge.
        .eqv TOP_ROW      40
        .eqv CELLS        48

        .data
        .space 16
board:  .space CELLS
        .space 16
steps:  .byte 1, 8, 9, 7, 0           # from a cell to the next: across, up, and the two diagonals
disc:   .byte 0x3c, 0x7e, 0xff, 0xff, 0xff, 0xff, 0x7e, 0x3c
character: .byte 0
digit:  .asciiz "1"

palette: .word 0xf5453d, 0xffd23f, 0x4cdb5e, 0xf78fe0
names:  .word red, yellow, green, pink
red:    .asciiz "RED"
yellow: .asciiz "YELLOW"
green:  .asciiz "GREEN"
pink:   .asciiz "PINK"
choice: .byte 0, -1, -1               # for players 1 and 2: 4 * the number of their colour

        .eqv $player $s0
        .eqv $moves  $s1
        .eqv $cell   $s2              # of the latest token
        .eqv $colour $s3              # the player's
        .eqv $name   $s4              # of that colour

        .text
        .globl main
main:   jal   draw_board
        li    $player, 1
choose: print("Player ", $player, ", choose a colour (1 red, 2 yellow, 3 green, 4 pink): ")
        li    $a0, 4
        jal   read_choice
        bltz  $v0, choose
        sll   $v0, $v0, 2
        lb    $t0, choice+1
        bne   $v0, $t0, chosen
        print("That colour is taken.\n")
        j     choose
chosen: sb    $v0, choice($player)
        addiu $player, $player, 1
        bne   $player, 3, choose

new_game:
        jal   draw_board
        li    $player, 1
        li    $moves, 0
turn:   lb    $t0, choice($player)
        lw    $colour, palette($t0)
        lw    $name, names($t0)
        jal   draw_column_numbers
ask:    print("Player ", $player, ", your column (1 to 7): ")
        li    $a0, COLUMNS
        jal   read_choice
        bltz  $v0, ask
        addiu $cell, $v0, TOP_ROW
        lbu   $t0, board($cell)
        beqz  $t0, play
        print("That column is full.\n")
        j     ask

play:   jal   drop_token
        jal   find_line
        bnez  $v0, won
        addiu $moves, $moves, 1
        xori  $player, $player, 3
        bne   $moves, 42, turn

        print("It is a tie.\n")
        string($name, "NOBODY")
        li    $colour, WHITE
        j     game_over
won:    print("Player ", $player, " wins!\n")
game_over:
        jal   draw_winner
        sys(PLAY_NOTE, 72, 600, 56, 100)
again:  print("Play again (y or n)? ")
        jal   read_line
        ori   $v0, $v0, 0x20          # lower case
        beq   $v0, 'y', new_game
        bne   $v0, 'n', again
quit:   sys(EXIT)

# Reads a line. $v0 is its first character that is not blank, and $v1 counts such characters.
# The end of the input ends the program.
read_line:
        li    $t1, 0
        li    $v1, 0
next_character:
        la    $t0, character
        sys(READ, 0, $t0, 1)
        blez  $v0, input_ended
        lbu   $t0, character
        beq   $t0, '\n', line_read
        ble   $t0, ' ', next_character
        movz  $t1, $t0, $v1
        addiu $v1, $v1, 1
        j     next_character
input_ended:
        beqz  $v1, quit
line_read:
        move  $v0, $t1
        jr    $ra

# Reads a number from 1 to $a0, and gives one less than it in $v0. Anything else gives -1.
read_choice:
        push($ra)
        move  $t9, $a0
        jal   read_line
        addiu $v0, $v0, -49           # '1'
        bne   $v1, 1, not_a_choice
        bltu  $v0, $t9, choice_read
not_a_choice:
        print("Type a number from 1 to ", $t9, ".\n")
        li    $v0, -1
choice_read:
        leave

# Lets the player's token fall from $cell, and leaves $cell where it lands.
drop_token:
        push($ra)
fall:   move  $a0, $cell
        move  $a1, $colour
        jal   draw_disc
        sys(SLEEP, 40)
        blt   $cell, 8, landed
        addiu $t0, $cell, -8
        lbu   $t0, board($t0)
        bnez  $t0, landed
        move  $a0, $cell
        li    $a1, BACKGROUND
        jal   draw_disc
        addiu $cell, $cell, -8
        j     fall
landed: sb    $player, board($cell)
        sys(PLAY_NOTE, 55, 100, 112, 110)
        leave

# $v0 is 1 if the token in $cell completes a line, which is then marked.
find_line:
        push($ra)
        la    $t9, steps
next_direction:
        lbu   $t8, 0($t9)
        addiu $t9, $t9, 1
        li    $v0, 0
        beqz  $t8, searched
        move  $t7, $cell
go_back:
        subu  $t7, $t7, $t8           # to just before the start of the player's run
        lbu   $t0, board($t7)
        beq   $t0, $player, go_back
        move  $t6, $t7
        li    $t5, -1                 # its length
count:  addu  $t6, $t6, $t8
        addiu $t5, $t5, 1
        lbu   $t0, board($t6)
        beq   $t0, $player, count
        blt   $t5, 4, next_direction

mark:   addu  $t7, $t7, $t8
        move  $a0, $t7
        jal   locate
        addiu $a0, $a0, 3
        addiu $a1, $a1, 3
        li    $a2, 2
        li    $a3, 2
        li    $v0, WHITE
        jal   fill_rectangle
        addiu $t5, $t5, -1
        bnez  $t5, mark
        li    $v0, 1
searched:
        leave

# Turns cell $a0 into the column $a0 and row $a1 of its top left corner on the display.
locate: srl   $a1, $a0, 3
        mul   $a1, $a1, -9
        addiu $a1, $a1, 55
        andi  $a0, $a0, 7
        mul   $a0, $a0, 9
        addiu $a0, $a0, 1
        jr    $ra

# Draws a disc of colour $a1 in cell $a0.
draw_disc:
        push($ra)
        move  $v0, $a1
        jal   locate
        sll   $t0, $a1, 6
        addu  $t0, $t0, $a0
        sll   $t0, $t0, 2
        li    $t1, 0                  # row
disc_row:
        lbu   $t2, disc($t1)
        move  $t3, $t0
disc_dot:
        andi  $t4, $t2, 1
        beqz  $t4, skip_dot
        sw    $v0, DISPLAY($t3)
skip_dot:
        srl   $t2, $t2, 1
        addiu $t3, $t3, 4
        bnez  $t2, disc_dot
        addiu $t1, $t1, 1
        addiu $t0, $t0, 256
        bne   $t1, 8, disc_row
        leave

# Empties the board, and draws it.
draw_board:
        push($ra)
        jal   clear_banner
        li    $a0, 0
        li    $a1, 9
        li    $a2, 64
        li    $a3, 55
        li    $v0, BOARD_COLOUR
        jal   fill_rectangle
        li    $t9, CELLS
empty_cell:
        addiu $t9, $t9, -1
        sb    $zero, board($t9)
        andi  $t0, $t9, 7
        beq   $t0, COLUMNS, empty_cell
        move  $a0, $t9
        li    $a1, BACKGROUND
        jal   draw_disc
        bnez  $t9, empty_cell
        leave

clear_banner:
        li    $a0, 0
        li    $a1, 0
        li    $a2, 64
        li    $a3, 9
        li    $v0, BACKGROUND
        j     fill_rectangle

# In the colour of the player whose turn it is.
draw_column_numbers:
        push($ra)
        li    $t9, 0
column_number:
        addiu $t0, $t9, '1'
        sb    $t0, digit
        mul   $a0, $t9, 9
        addiu $a0, $a0, 3
        li    $a1, 2
        la    $a2, digit
        move  $a3, $colour
        jal   draw_text
        addiu $t9, $t9, 1
        bne   $t9, COLUMNS, column_number
        leave

draw_winner:
        push($ra)
        jal   clear_banner
        move  $t9, $name
name_end:
        lbu   $t0, 0($t9)
        addiu $t9, $t9, 1
        bnez  $t0, name_end
        subu  $t9, $t9, $name         # the name's length, and one for a space
        sll   $t9, $t9, 1
        li    $a0, 24                 # centred
        subu  $a0, $a0, $t9
        li    $a1, 2
        move  $a2, $name
        move  $a3, $colour
        jal   draw_text
        addiu $a0, $t9, 24
        string($a2, "WINS")
        jal   draw_text
        leave

        .include "pixels.asm"
