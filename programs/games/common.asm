# What the games share: names for the syscalls, macros, and the keyboard. Include it at the top.

        .eqv PRINT_INT     1
        .eqv PRINT_STRING  4
        .eqv READ_INT      5
        .eqv EXIT          10
        .eqv READ          14
        .eqv EXIT_WITH     17
        .eqv TIME          30
        .eqv PLAY_NOTE     31
        .eqv SLEEP         32
        .eqv RANDOM_BELOW  42

        .eqv KEYBOARD      0xffff0000 # bit 0 of this word is "ready", and the next word is the key
        .eqv FRAME_MS      30

# sys(SERVICE, ...) puts its arguments in $a0 and up, and makes the call. Each may be a register or
# a constant, because `add` takes either. They are set last first, so pass no $a register that a
# later one overwrites.
        .macro sys(%service)
        li    $v0, %service
        syscall
        .end_macro

        .macro sys(%service, %a)
        add   $a0, $zero, %a
        sys(%service)
        .end_macro

        .macro sys(%service, %a, %b)
        add   $a1, $zero, %b
        sys(%service, %a)
        .end_macro

        .macro sys(%service, %a, %b, %c)
        add   $a2, $zero, %c
        sys(%service, %a, %b)
        .end_macro

        .macro sys(%service, %a, %b, %c, %d)
        add   $a3, $zero, %d
        sys(%service, %a, %b, %c)
        .end_macro

# Points a register at a string.
        .macro string(%register, %words)
        .data
words:  .asciiz %words
        .text
        la    %register, words
        .end_macro

        .macro print(%words)
        string($a0, %words)
        sys(PRINT_STRING)
        .end_macro

# Prints a line with a number between two strings.
        .macro print(%before, %register, %after)
        print(%before)
        sys(PRINT_INT, %register)
        print(%after)
        .end_macro

        .macro push(%register)
        addiu $sp, $sp, -4
        sw    %register, 0($sp)
        .end_macro

        .macro pop(%register)
        lw    %register, 0($sp)
        addiu $sp, $sp, 4
        .end_macro

# The last line of a function that began with push($ra).
        .macro leave
        pop($ra)
        jr    $ra
        .end_macro

# Gives the key that was pressed, or 0. It never waits.
        .macro poll_key(%key)
        lw    %key, KEYBOARD
        andi  %key, %key, 1
        beqz  %key, done
        lw    %key, 0xffff0004
done:
        .end_macro

# Sleeps for what is left of this frame. %due is a word that holds the time when the last one ended.
        .macro end_frame(%due)
        sys(TIME)
        lw    $a1, %due
        addiu $a1, $a1, FRAME_MS
        subu  $v1, $a1, $a0
        addiu $v0, $v1, -1
        bltu  $v0, FRAME_MS, on_time
        li    $v1, 1                  # late, or the first frame: start counting afresh
        addiu $a1, $a0, 1
on_time:
        sw    $a1, %due
        sys(SLEEP, $v1)
        .end_macro
