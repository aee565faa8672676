# Snake. Steer with w, a, s and d or the arrows; p pauses, r restarts and q quits.
# Green food scores and makes you grow. A red pill speeds the game up, and a blue one slows it down.
# The walls are in snake-map.asm.
#
#     ./dev run programs/games/snake.asm
#
# Bitmap Display Configuration:
# - Unit width in pixels: 8
# - Unit height in pixels: 8
# - Display width in pixels: 512
# - Display height in pixels: 256
# - Base Address for Display: 0x10010000 (static data)

        .include "common.asm"

        .eqv DISPLAY      0x10010000
        .eqv CELLS        2048        # a cell's number is 64 * row + column
        .eqv START_LENGTH 4
        .eqv START_DELAY  100         # milliseconds from one step to the next
        .eqv MAX_PILLS    6           # on the field at once

# What a cell can hold.
        .eqv EMPTY        0
        .eqv WALL         1
        .eqv BODY         2
        .eqv HEAD         3
        .eqv FOOD         4
        .eqv RED_PILL     5
        .eqv BLUE_PILL    6

        .data DISPLAY
        .space 8192
colours: .word 0x10141c, 0x55627a, 0xf2b632, 0xfff3b0, 0x4cdb5e, 0xf5453d, 0x3d8bf5
field:  .space CELLS
body:   .half 0:CELLS                 # a ring of cell numbers, from tail to head
score_text: .asciiz "SCORE 0000"
map:
        .include "snake-map.asm"
map_end:

# The game's state lives in registers.
        .eqv $head    $s0             # the head's cell
        .eqv $front   $s1             # its place in the ring
        .eqv $length  $s2             # of the snake now
        .eqv $growth  $s3             # cells still to grow
        .eqv $heading $s4             # 'w', 'a', 's' or 'd'
        .eqv $delay   $s5
        .eqv $score   $s6
        .eqv $pills   $s7

        .text
        .globl main
main:   print("Steer with w, a, s and d. p pauses, r restarts and q quits.\n")
new_game:
        jal   load_map
        sh    $head, body
        li    $front, 0
        li    $length, 1
        li    $growth, START_LENGTH
        addiu $growth, $growth, -1
        li    $heading, 'd'
        li    $delay, START_DELAY
        li    $score, 0
        li    $pills, 0
        li    $a1, FOOD
        jal   drop

play:   sys(SLEEP, $delay)
        jal   read_key
        bne   $v0, 'p', not_paused
        print("Paused\n")
paused: sys(SLEEP, FRAME_MS)
        jal   read_key
        bne   $v0, 'p', paused
        print("Resumed\n")
not_paused:
        move  $a0, $v0
        jal   steer
        jal   step
        beqz  $v0, play

        print("Game over. Final score ", $score, ". r restarts and q quits.\n")
        sys(PLAY_NOTE, 40, 500, 56, 100)
        jal   draw_game_over
dead:   sys(SLEEP, FRAME_MS)
        jal   read_key
        j     dead

# Gives the key in $v0, or 0. r and q act at once, whatever the game is doing.
read_key:
        poll_key($v0)
        beq   $v0, 'q', quit
        beq   $v0, 'r', restart
        jr    $ra
restart:
        print("New game\n")
        j     new_game
quit:   print("Bye. Score ", $score, "\n")
        sys(EXIT)

# Turns the snake if $a0 is a steering key, but never straight back.
steer:  beq   $a0, 'a', sideways
        beq   $a0, 'd', sideways
        beq   $a0, 'w', upright
        beq   $a0, 's', upright
        jr    $ra
sideways:
        beq   $heading, 'w', turn
        beq   $heading, 's', turn
        jr    $ra
upright:
        beq   $heading, 'a', turn
        beq   $heading, 'd', turn
        jr    $ra
turn:   move  $heading, $a0
        jr    $ra

# Moves the snake one cell. $v0 is 1 if it has crashed.
step:   push($ra)
        move  $a0, $head
        li    $a1, BODY
        jal   put

        beqz  $growth, move_tail      # the tail goes first, so the head may follow it closely
        addiu $growth, $growth, -1
        addiu $length, $length, 1
        j     move_head
move_tail:
        subu  $t0, $front, $length
        addiu $t0, $t0, 1
        andi  $t0, $t0, 2047
        sll   $t0, $t0, 1
        lhu   $a0, body($t0)
        li    $a1, EMPTY
        jal   put

move_head:
        seq   $t0, $heading, 'd'
        seq   $t1, $heading, 'a'
        subu  $t0, $t0, $t1
        addu  $t0, $head, $t0
        andi  $t0, $t0, 63            # the new column, wrapped round
        seq   $t1, $heading, 's'
        seq   $t2, $heading, 'w'
        subu  $t1, $t1, $t2
        sll   $t1, $t1, 6
        addu  $t1, $head, $t1
        andi  $t1, $t1, 0x7c0         # and the new row
        or    $head, $t1, $t0

        lbu   $t9, field($head)
        li    $v0, 1
        beq   $t9, WALL, stepped
        beq   $t9, BODY, stepped
        addiu $front, $front, 1
        andi  $front, $front, 2047
        sll   $t0, $front, 1
        sh    $head, body($t0)
        move  $a0, $head
        li    $a1, HEAD
        jal   put
        move  $a0, $t9
        jal   eat
        li    $v0, 0
stepped:
        leave

# The head has entered a cell that held $a0.
eat:    beq   $a0, FOOD, eat_food
        beq   $a0, RED_PILL, eat_red
        beq   $a0, BLUE_PILL, eat_blue
        jr    $ra
eat_red:
        mul   $delay, $delay, 5       # 20% more speed is 5/6 of the delay
        addiu $delay, $delay, 3
        div   $delay, $delay, 6
        print("Red pill: ", $delay, " ms a step\n")
        j     ate_pill
eat_blue:
        mul   $delay, $delay, 5       # and 20% less is 5/4
        addiu $delay, $delay, 2
        srl   $delay, $delay, 2
        print("Blue pill: ", $delay, " ms a step\n")
ate_pill:
        addiu $pills, $pills, -1
        sys(PLAY_NOTE, 67, 200, 80, 90)
        jr    $ra
eat_food:
        push($ra)
        addiu $score, $score, 1
        addiu $growth, $growth, 1
        print("Score ", $score, "\n")
        sys(PLAY_NOTE, 84, 120, 8, 100)
        li    $a1, FOOD
        jal   drop
        li    $a0, 20
        li    $a1, RED_PILL
        jal   maybe_drop_pill
        li    $a0, 15
        li    $a1, BLUE_PILL
        jal   maybe_drop_pill
        leave

# Drops pill $a1 with a chance of $a0 percent.
maybe_drop_pill:
        move  $t0, $a0
        move  $t1, $a1
        sys(RANDOM_BELOW, 0, 100)
        bge   $a0, $t0, no_pill
        beq   $pills, MAX_PILLS, no_pill
        addiu $pills, $pills, 1
        move  $a1, $t1
        j     drop
no_pill:
        jr    $ra

# Puts $a1 on a random empty cell. It gives up if it finds none, as when the snake fills the field.
drop:   move  $t1, $a1
        li    $t2, 20000
try_cell:
        sys(RANDOM_BELOW, 0, CELLS)
        move  $a1, $t1
        lbu   $t0, field($a0)
        beqz  $t0, put
        addiu $t2, $t2, -1
        bnez  $t2, try_cell
        jr    $ra

# Puts $a1 in cell $a0, in the field and on the display. It changes only $t0 and $t1.
put:    sb    $a1, field($a0)
        sll   $t0, $a1, 2
        lw    $t0, colours($t0)
        sll   $t1, $a0, 2
        sw    $t0, DISPLAY($t1)
        jr    $ra

# Fills the field from the map, and sets $head.
load_map:
        push($ra)
        la    $t2, map
        la    $t3, map_end
        subu  $t3, $t3, $t2
        bne   $t3, 2080, bad_map      # each line ends with a zero byte
        li    $head, -1
        li    $a0, 0
map_cell:
        lbu   $t3, 0($t2)
        addiu $t2, $t2, 1
        beqz  $t3, bad_map
        seq   $a1, $t3, '#'           # WALL or EMPTY
        bne   $t3, 'S', map_put
        move  $head, $a0
        li    $a1, HEAD
map_put:
        jal   put
        addiu $a0, $a0, 1
        andi  $t3, $a0, 63
        bnez  $t3, map_cell
        lbu   $t3, 0($t2)
        addiu $t2, $t2, 1
        bnez  $t3, bad_map
        bne   $a0, CELLS, map_cell
        bltz  $head, bad_map
        leave
bad_map:
        print("snake-map.asm must have 32 lines of 64 characters, and an S where the snake starts.\n")
        sys(EXIT_WITH, 1)

draw_game_over:
        push($ra)
        li    $t1, 9                  # the score's digits, last first
        move  $t2, $score
score_digit:
        rem   $t0, $t2, 10
        div   $t2, $t2, 10
        addiu $t0, $t0, '0'
        sb    $t0, score_text($t1)
        addiu $t1, $t1, -1
        bne   $t1, 5, score_digit

        li    $a0, 10
        li    $a1, 8
        li    $a2, 44
        li    $a3, 16
        li    $v0, 0x272f40
        jal   fill_rectangle
        li    $a0, 14
        li    $a1, 10
        string($a2, "GAME OVER")
        li    $a3, 0xf5453d
        jal   draw_text
        li    $a0, 12
        li    $a1, 17
        la    $a2, score_text
        li    $a3, 0xffffff
        jal   draw_text
        leave

        .include "pixels.asm"
