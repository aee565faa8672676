# Ninja Survival. Move with w, a, s and d or the arrows. Collect coins to reach a score of 100, and
# keep away from the monsters, which cost 10. m turns the music on and off, and 0 raises the shield.
#
#     ./dev run programs/games/ninja.asm
#
# It uses the maze syscalls, which docs/maze-syscalls.md describes.

        .include "common.asm"

        .eqv OPEN_SCREEN    200
        .eqv REFRESH        201
        .eqv SOUND          202
        .eqv SET_SCORE      203
        .eqv SET_LEVEL      204
        .eqv CREATE         205
        .eqv MOVE_TO        206
        .eqv CREATE_TEXT    207
        .eqv LOCATE_MONSTER 208
        .eqv RANDOM_CELL    209
        .eqv COIN_LIFETIME  210
        .eqv SET_SHIELD     212
        .eqv MOVE_MONSTERS  213

        .eqv COIN           0         # types of object
        .eqv NINJA          1
        .eqv MONSTER        2

        .eqv MUSIC          0         # sounds
        .eqv GAIN           1
        .eqv LOSS           2
        .eqv GAME_LOST      3
        .eqv LEVEL_PASSED   4
        .eqv SHIELD_OVER    5

        .eqv CELL           30        # pixels
        .eqv TOUCHING       24        # pixels apart, on both axes
        .eqv SAFE_DISTANCE  150
        .eqv HIDDEN         -9999     # an x far off the screen
        .eqv SHIELD_FRAMES  200
        .eqv SHIELD_WARNING 50

# A coin is four words.
        .eqv COIN_X         0
        .eqv COIN_Y         4
        .eqv COIN_WORTH     8
        .eqv COIN_TIMER     12        # frames until it vanishes or appears

        .data
frame_due:  .word 0
coin_count: .word 0
monster_count: .word 0
music_mode: .word 1                   # 1 loops and 2 stops
wanted:     .word 0                   # the key that will start the next move
coins:      .word 0:20

# The engine reads this table when a level is set: 20 rows of 25 bytes, 1 for a wall.
maze_bitmap: .space 500
mazes:  .ascii "############.############"
        .ascii "#.......................#"
        .ascii "#.###.#####.#.#####.###.#"
        .ascii "#.#.........#.........#.#"
        .ascii "#.#.###.###.#.###.###.#.#"
        .ascii "#.......#.......#.......#"
        .ascii "#.#####.#.#####.#.#####.#"
        .ascii "#.......................#"
        .ascii "###.###.###.#.###.###.###"
        .ascii "......#.#.......#.#......"
        .ascii "###.#.#.#.#####.#.#.#.###"
        .ascii "#...#...............#...#"
        .ascii "#.###.#####.#.#####.###.#"
        .ascii "#...........#...........#"
        .ascii "#.#.###.###.#.###.###.#.#"
        .ascii "#.#.....#.......#.....#.#"
        .ascii "#.#.###.#.##.##.#.###.#.#"
        .ascii "#.#.###.#.##.##.#.###.#.#"
        .ascii "#.......................#"
        .ascii "############.############"

        .ascii "######.###########.######"
        .ascii "#.........#...#.........#"
        .ascii "#.#######.#.#.#.#######.#"
        .ascii "#.#.........#.........#.#"
        .ascii "#.#.###.#########.###.#.#"
        .ascii "#...#.......#.......#...#"
        .ascii "###.#.#####.#.#####.#.###"
        .ascii "#...#.#...........#.#...#"
        .ascii "#.###.#.####.####.#.###.#"
        .ascii "........#.......#........"
        .ascii "#.#####.#.#####.#.#####.#"
        .ascii "#.....#...#...#...#.....#"
        .ascii "#####.###.#.#.#.###.#####"
        .ascii "#.......#...#...#.......#"
        .ascii "#.#####.#.#####.#.#####.#"
        .ascii "#.#...................#.#"
        .ascii "#.#.##.#####.#####.##.#.#"
        .ascii "#.#.##.#####.#####.##.#.#"
        .ascii "#.......................#"
        .ascii "######.###########.######"

        .eqv $x      $s0              # the ninja's corner
        .eqv $y      $s1
        .eqv $dx     $s2              # his move in each frame
        .eqv $dy     $s3
        .eqv $steps  $s4              # frames left of that move
        .eqv $score  $s5
        .eqv $level  $s6
        .eqv $shield $s7              # frames left

        .text
        .globl main
main:   string($a0, "How many coins (1 to 5)? ")
        jal   ask_count
        sw    $v0, coin_count
        string($a0, "How many monsters (1 to 5)? ")
        jal   ask_count
        sw    $v0, monster_count
        sys(OPEN_SCREEN)
        sys(SOUND, MUSIC, 1)
        li    $level, 1

start_level:
        jal   set_up_level
frame:  jal   read_key
        jal   move_ninja
        sys(MOVE_MONSTERS)
        jal   update_coins            # before the monsters, so a coin touched with one counts first
        bge   $score, 100, passed
        jal   meet_monsters
        jal   show
        end_frame(frame_due)
        bgtz  $score, frame

        print("You lose, on level ", $level, ".\n")
        li    $t0, GAME_LOST
        string($t1, "GAME OVER")
        j     finish

passed: print("Level ", $level, " passed, ")
        print("with a score of ", $score, ".\n")
        li    $t0, LEVEL_PASSED
        string($t1, "  YOU WIN!")
        beq   $level, 2, won
        sys(SOUND, LEVEL_PASSED, 0)
        jal   show
        sys(SLEEP, 1200)
        li    $level, 2
        lw    $t0, monster_count
        addiu $t0, $t0, 3
        sw    $t0, monster_count
        j     start_level
won:    print("You win!\n")

# Plays sound $t0 and shows text $t1.
finish: sys(SOUND, MUSIC, 2)
        sys(SOUND, $t0, 0)
        sys(CREATE_TEXT, 0, 300, 296, $t1)
        jal   show
        sys(EXIT)

# Asks the question at $a0 until the answer, in $v0, is from 1 to 5.
ask_count:
        sys(PRINT_STRING)
        sys(READ_INT)
        blez  $v0, ask_count
        bgt   $v0, 5, ask_count
        jr    $ra

show:   sys(SET_SCORE, $score)
        sys(MOVE_TO, 0, $x, $y, NINJA)
        sgt   $t0, $shield, 0
        sle   $t1, $shield, SHIELD_WARNING
        sllv  $t0, $t0, $t1           # 0 for none, 1 for up, 2 for nearly over
        sys(SET_SHIELD, $t0)
        sys(REFRESH)
        jr    $ra

set_up_level:
        push($ra)
        mul   $t0, $level, 500        # just past this level's picture
        li    $t1, 500
copy_cell:
        addiu $t0, $t0, -1
        addiu $t1, $t1, -1
        lbu   $t2, mazes($t0)
        seq   $t2, $t2, '#'
        sb    $t2, maze_bitmap($t1)
        bnez  $t1, copy_cell
        sys(SET_LEVEL, $level)

        li    $x, 360
        li    $y, 540
        li    $steps, 0
        li    $score, 30
        li    $shield, 0
        sw    $zero, wanted
        sys(CREATE, 0, $x, $y, NINJA)

        lw    $t9, monster_count
add_monster:
        addiu $t9, $t9, -1
        jal   distant_cell
        sys(CREATE, $t9, $v0, $v1, MONSTER)
        bnez  $t9, add_monster
        lw    $t9, coin_count
add_coin:
        addiu $t9, $t9, -1
        jal   show_coin
        bnez  $t9, add_coin
        leave

# $t0 is how far ($v0, $v1) is from the ninja, on the axis where it is further.
distance:
        subu  $t0, $v0, $x
        abs   $t0, $t0
        subu  $t1, $v1, $y
        abs   $t1, $t1
        slt   $t2, $t0, $t1
        movn  $t0, $t1, $t2
        jr    $ra

# Gives a random open cell, well away from the ninja, in ($v0, $v1).
distant_cell:
        push($ra)
try_cell:
        sys(RANDOM_CELL)
        jal   distance
        blt   $t0, SAFE_DISTANCE, try_cell
        leave

read_key:
        poll_key($t0)
        beqz  $t0, key_read
        beq   $t0, 'm', toggle_music
        beq   $t0, '0', raise_shield
        sw    $t0, wanted
key_read:
        jr    $ra
toggle_music:
        lw    $t0, music_mode
        xori  $t0, $t0, 3
        sw    $t0, music_mode
        sys(SOUND, MUSIC, $t0)
        jr    $ra
raise_shield:
        li    $shield, SHIELD_FRAMES
        jr    $ra

# A key moves him one cell: 3 pixels in each of 10 frames.
move_ninja:
        bnez  $steps, keep_moving
        lw    $t0, wanted
        sw    $zero, wanted
        seq   $dx, $t0, 'd'
        seq   $t1, $t0, 'a'
        subu  $dx, $dx, $t1
        seq   $dy, $t0, 's'
        seq   $t1, $t0, 'w'
        subu  $dy, $dy, $t1
        beq   $dx, $dy, moved         # both are 0

        div   $t0, $x, CELL           # the cell that he would enter, wrapped round
        addu  $t0, $t0, $dx
        addiu $t0, $t0, 25
        rem   $t0, $t0, 25
        div   $t1, $y, CELL
        addu  $t1, $t1, $dy
        addiu $t1, $t1, 20
        rem   $t1, $t1, 20
        mul   $t1, $t1, 25
        addu  $t0, $t0, $t1
        lbu   $t0, maze_bitmap($t0)
        bnez  $t0, moved
        mul   $dx, $dx, 3
        mul   $dy, $dy, 3
        li    $steps, 10
keep_moving:
        addiu $steps, $steps, -1
        addu  $x, $x, $dx             # half off one side, he comes in at the other
        addiu $x, $x, 765
        rem   $x, $x, 750
        addiu $x, $x, -15
        addu  $y, $y, $dy
        addiu $y, $y, 615
        rem   $y, $y, 600
        addiu $y, $y, -15
moved:  jr    $ra

# These two put coin $t9 somewhere new, or out of sight, for a random time.
show_coin:
        push($ra)
        jal   distant_cell
        pop($ra)
        sll   $t8, $t9, 4
        sw    $v0, coins+COIN_X($t8)
        sw    $v1, coins+COIN_Y($t8)
        sys(CREATE, $t9, $v0, $v1, COIN)
        sw    $v0, coins+COIN_WORTH($t8)
        j     set_coin_timer
hide_coin:
        sll   $t8, $t9, 4
        li    $t0, HIDDEN
        sw    $t0, coins+COIN_X($t8)
        sys(MOVE_TO, $t9, HIDDEN, 0, COIN)
set_coin_timer:
        sys(COIN_LIFETIME)
        sw    $v0, coins+COIN_TIMER($t8)
        jr    $ra

update_coins:
        push($ra)
        lw    $t9, coin_count
next_coin:
        beqz  $t9, coins_updated
        addiu $t9, $t9, -1
        sll   $t8, $t9, 4
        lw    $v0, coins+COIN_X($t8)
        lw    $v1, coins+COIN_Y($t8)
        jal   distance
        bge   $t0, TOUCHING, age_coin
        lw    $t0, coins+COIN_WORTH($t8)
        addu  $score, $score, $t0
        sys(SOUND, GAIN, 0)
        j     vanish
age_coin:
        lw    $t0, coins+COIN_TIMER($t8)
        addiu $t0, $t0, -1
        sw    $t0, coins+COIN_TIMER($t8)
        bnez  $t0, next_coin
        bne   $v0, HIDDEN, vanish
        jal   show_coin
        j     next_coin
vanish: jal   hide_coin
        j     next_coin
coins_updated:
        leave

# $v0 is how far the nearest monster is from the ninja.
nearest_monster:
        push($ra)
        lw    $t9, monster_count
        li    $t8, 9999
next_monster:
        addiu $t9, $t9, -1
        sys(LOCATE_MONSTER, $t9)
        jal   distance
        slt   $t1, $t0, $t8
        movn  $t8, $t0, $t1
        bnez  $t9, next_monster
        move  $v0, $t8
        leave

meet_monsters:
        push($ra)
        beqz  $shield, unshielded
        addiu $shield, $shield, -1
        bnez  $shield, met
        sys(SOUND, SHIELD_OVER, 0)
unshielded:
        jal   nearest_monster
        bge   $v0, TOUCHING, met
        addiu $score, $score, -10
        slt   $t0, $score, $zero
        movn  $score, $zero, $t0
        sys(SOUND, LOSS, 0)
        li    $shield, SHIELD_FRAMES
        li    $steps, 0
teleport:
        sys(RANDOM_CELL)
        move  $x, $v0
        move  $y, $v1
        jal   nearest_monster
        blt   $v0, 90, teleport
met:    leave
