# Space Invaders. Move with a and d or the arrows. Space fires a bomb, two at a time at most. r fires
# a remote bomb, which is harmless until w arms it. Clear four levels before an alien lands.
#
#     ./dev run programs/games/invaders.asm
#
# It uses the invaders syscalls, which docs/invaders-syscalls.md describes.

        .include "common.asm"

        .eqv OPEN_SCREEN     100
        .eqv CREATE_SHIP     101
        .eqv CREATE_ALIEN    102
        .eqv CREATE_TEXT     104
        .eqv PLAY_SOUND      105
        .eqv CREATE_BOMB     106
        .eqv CREATE_REMOTE   107
        .eqv IS_ACTIVE       108
        .eqv ACTIVATE        109
        .eqv GET_LOCATION    110
        .eqv GET_DIRECTION   112
        .eqv SET_DIRECTION   113
        .eqv DEDUCT          114
        .eqv DESTROY         116
        .eqv SET_SCORE       117
        .eqv REFRESH         119
        .eqv SET_LOCATION    120
        .eqv UPDATE_LOCATION 121
        .eqv STOP_SOUND      122
        .eqv SET_BOMB_COUNTS 123
        .eqv SET_LEVEL       124

        .eqv MUSIC           0        # sounds
        .eqv EXPLOSION       1
        .eqv LAUNCH          2
        .eqv LOSE            3
        .eqv WIN             4

# Ids. The two simple bombs are 0 and 1.
        .eqv REMOTE          2
        .eqv FIRST_ALIEN     3
        .eqv SHIP            100
        .eqv BANNER          101

        .eqv SHIP_Y          440
        .eqv LANDED          420      # an alien below this wins
        .eqv LEVELS          4

# An object's state. From 1 up to ALIVE, it is the frames left of an explosion.
        .eqv GONE            0
        .eqv ALIVE           12

        .data
frame_due: .word 0
state:  .space 20                     # a byte for each bomb and alien, by id
# Where the aliens start, as x and y. Each level takes three more.
starts: .half 200, 120,  360, 120,  520, 120,  200, 180,  360, 180,  520, 180
        .half 200,  60,  360,  60,  520,  60
        .half  40,  60,   40, 120,   40, 180
        .half 680,  60,  680, 120,  680, 180

        .eqv $ship_x  $s0
        .eqv $score   $s1
        .eqv $end_id  $s2             # one past the last alien's id
        .eqv $left    $s3             # aliens not yet gone
        .eqv $lowest  $s4             # the y of the lowest one alive
        .eqv $level   $fp             # where SET_LEVEL looks for it

        .text
        .globl main
main:   string($t0, "Space Invaders")
        sys(OPEN_SCREEN, $t0, 800, 600)
        sys(PLAY_SOUND, MUSIC, 1)
        li    $score, 0
        li    $level, 1

start_level:
        jal   set_up_level
frame:  jal   read_key
        jal   move_aliens
        jal   move_bombs
        jal   show
        end_frame(frame_due)
        bgt   $lowest, LANDED, lost
        bnez  $left, frame

        print("Level ", $level, " cleared.\n")
        sys(PLAY_SOUND, WIN, 0)
        beq   $level, LEVELS, won
        string($t0, "LEVEL CLEARED")
        sys(CREATE_TEXT, BANNER, 297, 290, $t0)
        sys(REFRESH)
        sys(SLEEP, 1200)
        sys(DESTROY, BANNER)
        addiu $level, $level, 1
        j     start_level

won:    print("You win, with a score of ", $score, "!\n")
        string($t0, "  YOU WIN!")
        j     finish
lost:   print("You lose, with a score of ", $score, ".\n")
        sys(PLAY_SOUND, LOSE, 0)
        string($t0, "GAME OVER")
finish: sys(STOP_SOUND, MUSIC)
        sys(CREATE_TEXT, BANNER, 325, 290, $t0)
        sys(REFRESH)
        sys(EXIT)

set_up_level:
        sys(SET_LEVEL)
        li    $ship_x, 320
        sys(CREATE_SHIP, SHIP, $ship_x, SHIP_Y, 8)
        li    $t9, 0
clear_bomb:
        sys(DESTROY, $t9)
        sb    $zero, state($t9)
        addiu $t9, $t9, 1
        bne   $t9, FIRST_ALIEN, clear_bomb

        addiu $left, $level, 1
        mul   $left, $left, 3         # 6, 9, 12 or 15 aliens, and that is their speed too
        addiu $end_id, $left, FIRST_ALIEN
        la    $t8, starts
add_alien:
        lhu   $t1, 0($t8)
        lhu   $t2, 2($t8)
        div   $t0, $t2, 60            # a picture for each row
        sys(CREATE_ALIEN, $t9, $t1, $t2, $left)
        li    $t0, ALIVE
        sb    $t0, state($t9)
        addiu $t8, $t8, 4
        addiu $t9, $t9, 1
        bne   $t9, $end_id, add_alien
        jr    $ra

show:   lbu   $t0, state              # bombs ready to fire
        lbu   $t1, state+1
        lbu   $t2, state+REMOTE
        sltiu $t0, $t0, 1
        sltiu $t1, $t1, 1
        sltiu $t2, $t2, 1
        addu  $t0, $t0, $t1
        sys(SET_BOMB_COUNTS, $t0, $t2)
        sys(SET_SCORE, $score)
        sys(REFRESH)
        jr    $ra

read_key:
        poll_key($t0)
        li    $t1, -8
        beq   $t0, 'a', move_ship
        li    $t1, 8
        beq   $t0, 'd', move_ship
        beq   $t0, ' ', fire_simple
        beq   $t0, 'r', fire_remote
        bne   $t0, 'w', key_read
        lbu   $t0, state+REMOTE
        beqz  $t0, key_read
        sys(ACTIVATE, REMOTE)
key_read:
        jr    $ra
move_ship:
        addu  $t1, $ship_x, $t1
        bgtu  $t1, 700, key_read      # unsigned, so below 0 is refused too
        move  $ship_x, $t1
        sys(SET_LOCATION, SHIP, $ship_x, SHIP_Y)
        jr    $ra
fire_simple:
        lbu   $t9, state
        sltu  $t9, $zero, $t9         # bomb 0 if it is free, or else bomb 1
        li    $t8, CREATE_BOMB
        j     fire
fire_remote:
        li    $t9, REMOTE
        li    $t8, CREATE_REMOTE
fire:   lbu   $t0, state($t9)
        bnez  $t0, key_read
        li    $t0, ALIVE
        sb    $t0, state($t9)
        move  $a0, $t9
        addiu $a1, $ship_x, 35
        li    $a2, 430
        li    $a3, 6
        move  $v0, $t8
        syscall
        sys(PLAY_SOUND, LAUNCH, 0)
        jr    $ra

move_aliens:
        li    $lowest, 0
        li    $t9, FIRST_ALIEN
next_alien:
        lbu   $t0, state($t9)
        beq   $t0, ALIVE, sweep
        beqz  $t0, alien_moved
        addiu $t0, $t0, -1            # it is exploding
        sb    $t0, state($t9)
        bnez  $t0, alien_moved
        sys(DESTROY, $t9)
        addiu $left, $left, -1
        j     alien_moved
sweep:  sys(UPDATE_LOCATION, $t9)
        sys(GET_LOCATION, $t9)
        bleu  $v0, 720, note_height
        slt   $t0, $v0, $zero         # at a border it drops, and turns: right if x is below 0
        li    $t1, 720
        movn  $t1, $zero, $t0
        addiu $v1, $v1, 20
        sys(SET_LOCATION, $t9, $t1, $v1)
        sys(SET_DIRECTION, $t9, $t0)
note_height:
        slt   $t0, $lowest, $v1
        movn  $lowest, $v1, $t0
alien_moved:
        addiu $t9, $t9, 1
        bne   $t9, $end_id, next_alien
        jr    $ra

move_bombs:
        push($ra)
        li    $t9, 0
next_bomb:
        lbu   $t0, state($t9)
        beqz  $t0, bomb_moved
        sys(UPDATE_LOCATION, $t9)
        sys(GET_LOCATION, $t9)
        move  $t6, $v0
        move  $t7, $v1
        blt   $t7, 4, spend_bomb
        bne   $t9, REMOTE, live_bomb
        sys(IS_ACTIVE, REMOTE)
        beqz  $v0, bomb_moved
live_bomb:
        jal   hit_aliens
        beqz  $v0, bomb_moved
        sys(PLAY_SOUND, EXPLOSION, 0)
spend_bomb:
        sys(DESTROY, $t9)
        sb    $zero, state($t9)
bomb_moved:
        addiu $t9, $t9, 1
        bne   $t9, FIRST_ALIEN, next_bomb
        leave

# Kills every alien whose core overlaps the bomb at ($t6, $t7). $v0 is 1 if there was any.
# The bomb is 30 by 30. The core is 10 by 40, and starts 35 pixels into the alien.
hit_aliens:
        li    $t5, 0
        li    $t8, FIRST_ALIEN
try_alien:
        lbu   $t0, state($t8)
        bne   $t0, ALIVE, missed
        sys(GET_LOCATION, $t8)
        subu  $t0, $t6, $v0           # they overlap if this is from 6 to 44,
        addiu $t0, $t0, -6
        bgeu  $t0, 39, missed
        subu  $t0, $t7, $v1           # and this from -29 to 39
        addiu $t0, $t0, 29
        bgeu  $t0, 69, missed
        sys(DEDUCT, $t8, 20)
        li    $t0, ALIVE
        addiu $t0, $t0, -1
        sb    $t0, state($t8)
        addiu $score, $score, 20
        li    $t5, 1
missed: addiu $t8, $t8, 1
        bne   $t8, $end_id, try_alien
        move  $v0, $t5
        jr    $ra
