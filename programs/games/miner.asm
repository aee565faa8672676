# Gold Miner. Space shoots the hook, and d throws dynamite the way the hook points. Gems are worth
# 1500, gold 500 and rocks nothing. Reach each of three levels' quota in time.
#
#     ./dev run programs/games/miner.asm
#
# It uses the miner syscalls, which docs/miner-syscalls.md describes.

        .include "common.asm"

        .eqv OPEN_SCREEN      100
        .eqv REFRESH          101
        .eqv SOUND            102
        .eqv SET_DISPLAY      103
        .eqv TAKE_GRID_CELL   104
        .eqv CREATE           105
        .eqv CREATE_TEXT      106
        .eqv REMOVE           107
        .eqv GET_LOCATION     108
        .eqv STEP             110
        .eqv GET_SPEED        111
        .eqv SET_SPEED        112
        .eqv GET_DIRECTION    113
        .eqv SET_DIRECTION    114
        .eqv SWING_HOOK       115
        .eqv GET_PRICE        116
        .eqv SET_PRICE        117
        .eqv IS_HOOKED        118
        .eqv TOGGLE_HOOKED    119
        .eqv IS_SHOT          120
        .eqv TOGGLE_SHOT      121
        .eqv IS_CLOCKWISE     122
        .eqv TOGGLE_CLOCKWISE 123

        .eqv MUSIC            0       # sounds
        .eqv WIN              1
        .eqv LOSE             2
        .eqv LAUNCH           3
        .eqv HIT              4

# Types of object. The hook and the dynamite use theirs as an id too.
        .eqv HOOK             0
        .eqv GOLD             1
        .eqv GEM              2
        .eqv ROCK             3
        .eqv DYNAMITE         4

        .eqv BANNER           5       # more ids
        .eqv FIRST_MINERAL    6
        .eqv END_MINERAL      33

        .eqv LEVELS           3
        .eqv HOOK_SPEED       12
        .eqv WIDEST_SWING     85      # degrees

        .data
frame_due: .word 0
type_of: .space END_MINERAL           # by id; 0 where no mineral lies in the ground

#               hook  gold  gem  rock  dynamite
widths:  .byte  22,   60,   30,  100,  30
heights: .byte  32,   45,   18,  75,   45
speeds:  .byte  12,   6,    9,   3,    15
counts:  .byte  0,    3,    2,   4    # times the level
prices:  .half  0,    500,  1500, 0

        .eqv $level  $s0
        .eqv $time   $s1              # milliseconds left
        .eqv $money  $s2
        .eqv $quota  $s3
        .eqv $sticks $s4              # of dynamite
        .eqv $flying $s5              # 1 while a stick is in the air
        .eqv $rope   $s6              # pixels paid out
        .eqv $catch  $s7              # the id of the mineral on the hook, or 0

        .text
        .globl main
main:   string($t0, "Gold Miner")
        sys(OPEN_SCREEN, $t0, 800, 600)
        sys(SOUND, MUSIC, 1)
        li    $level, 1

start_level:
        jal   set_up_level
frame:  jal   read_key
        jal   move_hook
        jal   move_dynamite
        subi  $time, $time, FRAME_MS
        sys(SET_DISPLAY, 1, $time)
        sys(SET_DISPLAY, 3, $money)
        sys(SET_DISPLAY, 4, $sticks)
        sys(REFRESH)
        end_frame(frame_due)
        bge   $money, $quota, passed
        bgtz  $time, frame

        print("Time is up, on level ", $level, ". ")
        print("You lose, with ", $money, ".\n")
        sys(SOUND, LOSE, 0)
        string($t0, "TIME IS UP")
        j     finish

passed: print("Level ", $level, " passed, ")
        print("with ", $money, ".\n")
        sys(SOUND, WIN, 0)
        beq   $level, LEVELS, won
        string($t0, "QUOTA REACHED")
        sys(CREATE_TEXT, BANNER, 291, 310, $t0)
        sys(REFRESH)
        sys(SLEEP, 1200)
        addiu $level, $level, 1
        j     start_level
won:    print("You win!\n")
        string($t0, " YOU WIN!")
finish: sys(SOUND, MUSIC, 2)
        sys(CREATE_TEXT, BANNER, 331, 310, $t0)
        sys(REFRESH)
        sys(EXIT)

set_up_level:
        li    $t9, DYNAMITE
clear:  sys(REMOVE, $t9)
        sb    $zero, type_of($t9)
        addiu $t9, $t9, 1
        bne   $t9, END_MINERAL, clear

        mul   $quota, $level, 2000
        mul   $time, $level, -15000   # 75, 60 or 45 seconds
        addu  $time, $time, 90000
        li    $money, 0
        move  $sticks, $level
        li    $flying, 0
        li    $catch, 0
        sys(SET_DISPLAY, 0, $level)   # which frees the grid too
        sys(SET_DISPLAY, 2, $quota)
        sys(CREATE, HOOK, HOOK, 389, 100)

        li    $t9, FIRST_MINERAL
        li    $t8, ROCK               # the type
next_type:
        lbu   $t7, counts($t8)
        mul   $t7, $t7, $level
add_mineral:
        sys(TAKE_GRID_CELL)
        lbu   $t0, widths($t8)        # centred in its cell of 100 by 75
        lbu   $t1, heights($t8)
        srl   $t0, $t0, 1
        srl   $t1, $t1, 1
        subu  $t0, $v0, $t0
        subu  $t1, $v1, $t1
        addiu $t0, $t0, 50
        addiu $t1, $t1, 37
        sys(CREATE, $t9, $t8, $t0, $t1)
        sb    $t8, type_of($t9)
        lbu   $t0, speeds($t8)
        sys(SET_SPEED, $t9, $t0)
        sll   $t0, $t8, 1
        lhu   $t0, prices($t0)
        sys(SET_PRICE, $t9, $t0)
        addiu $t9, $t9, 1
        addiu $t7, $t7, -1
        bnez  $t7, add_mineral
        addiu $t8, $t8, -1
        bne   $t8, HOOK, next_type
        jr    $ra

read_key:
        poll_key($t0)
        beq   $t0, 'd', throw
        bne   $t0, ' ', key_read
        sys(IS_SHOT, HOOK)
        bnez  $v0, key_read
        sys(TOGGLE_SHOT, HOOK)
        sys(SET_SPEED, HOOK, HOOK_SPEED)
        li    $rope, 0
        sys(SOUND, LAUNCH, 0)
key_read:
        jr    $ra
throw:  beqz  $sticks, key_read
        bnez  $flying, key_read
        addiu $sticks, $sticks, -1
        li    $flying, 1
        sys(CREATE, DYNAMITE, DYNAMITE, 385, 80)
        lbu   $t0, speeds+DYNAMITE
        sys(SET_SPEED, DYNAMITE, $t0)
        sys(GET_DIRECTION, HOOK)
        sys(SET_DIRECTION, DYNAMITE, $v0)
        sys(SOUND, LAUNCH, 0)
        jr    $ra

# The hook swings, flies out, or rewinds.
move_hook:
        sys(IS_SHOT, HOOK)
        beqz  $v0, swing
        sys(STEP, HOOK)
        sys(IS_HOOKED, HOOK)
        bnez  $v0, rewind

        push($ra)
        addiu $rope, $rope, HOOK_SPEED
        li    $a0, HOOK
        jal   look_ahead
        beqz  $v0, flown
        move  $t9, $v0
        sys(TOGGLE_HOOKED, HOOK)
        bltz  $t9, flown              # off the screen, so it comes back empty

        move  $catch, $t9
        sb    $zero, type_of($catch)
        sys(TOGGLE_HOOKED, $catch)
        sys(GET_DIRECTION, HOOK)
        sys(SET_DIRECTION, $catch, $v0)
        sys(GET_SPEED, $catch)
        sys(SET_SPEED, HOOK, $v0)
        sys(SOUND, HIT, 0)
flown:  leave

rewind: beqz  $catch, wind_rope
        sys(STEP, $catch)
wind_rope:
        sys(GET_SPEED, HOOK)
        subu  $rope, $rope, $v0
        bgtz  $rope, hook_moved
        sys(TOGGLE_HOOKED, HOOK)      # back at the winch
        sys(TOGGLE_SHOT, HOOK)
        sys(SWING_HOOK, HOOK, 0)
        beqz  $catch, hook_moved
        sys(GET_PRICE, $catch)
        addu  $money, $money, $v0
        sys(REMOVE, $catch)
        li    $catch, 0
hook_moved:
        jr    $ra

swing:  sys(IS_CLOCKWISE, HOOK)
        mul   $t0, $v0, -6
        addiu $t0, $t0, 3             # -3 degrees if clockwise, or else 3
        sys(GET_DIRECTION, HOOK)
        addu  $t1, $v0, $t0
        abs   $t1, $t1
        ble   $t1, WIDEST_SWING, swing_on
        sys(TOGGLE_CLOCKWISE, HOOK)
        neg   $t0, $t0
swing_on:
        sys(SWING_HOOK, HOOK, $t0)
        jr    $ra

move_dynamite:
        push($ra)
        beqz  $flying, dynamite_moved
        sys(STEP, DYNAMITE)
        li    $a0, DYNAMITE
        jal   look_ahead
        beqz  $v0, dynamite_moved
        bltz  $v0, spent
        sb    $zero, type_of($v0)
        sys(REMOVE, $v0)
        sys(SOUND, HIT, 0)
spent:  sys(REMOVE, DYNAMITE)
        li    $flying, 0
dynamite_moved:
        leave

# For the hook or the dynamite in $a0, gives in $v0 the id of a mineral that it overlaps, or -1 if it
# has left the screen, or else 0.
look_ahead:
        lbu   $t4, widths($a0)
        lbu   $t5, heights($a0)
        sys(GET_LOCATION)
        move  $t6, $v0
        move  $t7, $v1
        li    $v0, -1
        bgeu  $t6, 778, looked        # unsigned, so the left edge counts too
        bgeu  $t7, 568, looked
        addu  $t4, $t6, $t4           # its right and bottom edges
        addu  $t5, $t7, $t5
        li    $t9, FIRST_MINERAL
try_mineral:
        lbu   $t8, type_of($t9)
        beqz  $t8, apart
        sys(GET_LOCATION, $t9)
        bge   $v0, $t4, apart
        bge   $v1, $t5, apart
        lbu   $t0, widths($t8)
        lbu   $t1, heights($t8)
        addu  $t0, $v0, $t0
        addu  $t1, $v1, $t1
        bge   $t6, $t0, apart
        bge   $t7, $t1, apart
        move  $v0, $t9
looked: jr    $ra
apart:  addiu $t9, $t9, 1
        bne   $t9, END_MINERAL, try_mineral
        li    $v0, 0
        jr    $ra
