# Runs each computing instruction over edge values, and prints its name and a hash of the results.
# instructions.out is what MARS 4.5 prints:  java -jar Mars4_5.jar nc me instructions.asm

        .data
        .eqv COUNT 96                 # bytes of each table of words
words:  .word 0, 1, -1, 2, -2, 3, 7, 31, 32, 33, 127, 128, 255, 0x7fff, 0x8000, 0xffff
        .word 0x10000, 0x7fffffff, 0x80000000, 0x80000001, 0x12345678, 0xfedcba98, -100, 1000000
floats: .float 0.0, -0.0, 1.0, -1.0, 0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 0.1, 103.75, -103.75
        .float 3e38, -3e38, 1e-38, 1e-45, 2147483520.0, 2147483648.0, -2147483904.0, 16777217.0
        .word 0x7f800000, 0xff800000, 0x7fc00000
doubles: .double 0.0, -0.0, 1.0, -1.0, 0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 0.1, 103.75, -103.75
        .double 1e308, -1e308, 1e-308, 5e-324, 2147483646.5, 2147483648.0, -2147483650.0, 1e39
        .word 0, 0x7ff00000, 0, 0xfff00000, 0, 0x7ff80000
cell:   .space 16
        .text
        j     main

# Loads pair number ($s0, $s1): $t0 and $t1, $f0 and $f1, $f2 and $f4. $t3 points into `cell`.
load:   lw    $t0, words($s0)
        lw    $t1, words($s1)
        l.s   $f0, floats($s0)
        l.s   $f1, floats($s1)
        sll   $t2, $s0, 1
        l.d   $f2, doubles($t2)
        sll   $t2, $s1, 1
        l.d   $f4, doubles($t2)
        la    $t4, cell
        sw    $t1, 0($t4)
        sw    $s2, 4($t4)
        andi  $t3, $t0, 3
        addu  $t3, $t3, $t4
        andi  $t5, $t3, -2
        move  $t2, $s2
        mtc1  $s2, $f6
        mtc1  $s1, $f7
        mthi  $t1
        mtlo  $s2
        c.lt.s 3, $f0, $f1
        jr    $ra

        .macro mix(%r)
        rol   $s2, $s2, 5
        addu  $s2, $s2, %r
        mulu  $s2, $s2, 0x01000193
        .end_macro

# Hashes everything that an instruction may have written. $v0 is nonzero if pairs are left.
fold:   mfhi  $t6
        mflo  $t7
        mix($t2)
        mix($t6)
        mix($t7)
        mfc1.d $t6, $f6
        mix($t6)
        mix($t7)
        ld    $t6, 0($t4)
        mix($t6)
        mix($t7)
        movt  $t6, $zero, 3
        mix($t6)
        addiu $s1, $s1, 4
        bne   $s1, COUNT, folded
        li    $s1, 0
        addiu $s0, $s0, 4
folded: sne   $v0, $s0, COUNT
        jr    $ra

report: li    $v0, 4
        syscall
        li    $a0, ' '
        li    $v0, 11
        syscall
        move  $a0, $s2
        li    $v0, 34
        syscall
        li    $a0, '\n'
        li    $v0, 11
        syscall
        li    $s0, 0
        li    $s2, 0
        jr    $ra

        .macro next(%name, %again)
        jal   fold
        bnez  $v0, %again
        .data
name:   .asciiz %name
        .text
        la    $a0, name
        jal   report
        .end_macro

        .macro try(%name, %op, %x, %y, %z)
again:  jal   load
        %op   %x, %y, %z
        next(%name, again)
        .end_macro

        .macro try(%name, %op, %x, %y)
again:  jal   load
        %op   %x, %y
        next(%name, again)
        .end_macro

        .macro try_memory(%name, %op, %x, %base)
again:  jal   load
        %op   %x, 0(%base)
        next(%name, again)
        .end_macro

        .macro try_branch(%name, %op, %x, %y)
again:  jal   load
        %op   %x, %y, taken
        not   $t2, $t2
taken:  next(%name, again)
        .end_macro

        .macro try_branch(%name, %op, %x)
again:  jal   load
        %op   %x, taken
        addu  $t2, $t2, $ra
taken:  addu  $t2, $t2, $ra
        next(%name, again)
        .end_macro

main:
        try("add", add, $t2, $t0, $t1)
        try("addu", addu, $t2, $t0, $t1)
        try("sub", sub, $t2, $t0, $t1)
        try("subu", subu, $t2, $t0, $t1)
        try("and", and, $t2, $t0, $t1)
        try("or", or, $t2, $t0, $t1)
        try("xor", xor, $t2, $t0, $t1)
        try("nor", nor, $t2, $t0, $t1)
        try("slt", slt, $t2, $t0, $t1)
        try("sltu", sltu, $t2, $t0, $t1)
        try("sllv", sllv, $t2, $t0, $t1)
        try("srlv", srlv, $t2, $t0, $t1)
        try("srav", srav, $t2, $t0, $t1)
        try("movz", movz, $t2, $t0, $t1)
        try("movn", movn, $t2, $t0, $t1)
        try("mul", mul, $t2, $t0, $t1)
        try("addi", addi, $t2, $t0, -2)
        try("addiu", addiu, $t2, $t0, -2)
        try("slti", slti, $t2, $t0, -2)
        try("sltiu", sltiu, $t2, $t0, -2)
        try("andi", andi, $t2, $t0, 0x8001)
        try("ori", ori, $t2, $t0, 0x8001)
        try("xori", xori, $t2, $t0, 0x8001)
        try("sll", sll, $t2, $t0, 7)
        try("srl", srl, $t2, $t0, 7)
        try("sra", sra, $t2, $t0, 7)
        try("movf", movf, $t2, $t0, 3)
        try("movt", movt, $t2, $t0, 3)
        try("lui", lui, $t2, 0x8001)
        try("clz", clz, $t2, $t0)
        try("clo", clo, $t2, $t0)
        try("mult", mult, $t0, $t1)
        try("multu", multu, $t0, $t1)
        try("madd", madd, $t0, $t1)
        try("maddu", maddu, $t0, $t1)
        try("msub", msub, $t0, $t1)
        try("msubu", msubu, $t0, $t1)
        try("div", div, $t0, $t1)
        try("divu", divu, $t0, $t1)
        try("teq", teq, $t0, $t1)
        try("tne", tne, $t0, $t1)
        try("tge", tge, $t0, $t1)
        try("tgeu", tgeu, $t0, $t1)
        try("tlt", tlt, $t0, $t1)
        try("tltu", tltu, $t0, $t1)
        try("teqi", teqi, $t0, -2)
        try("tnei", tnei, $t0, -2)
        try("tgei", tgei, $t0, -2)
        try("tgeiu", tgeiu, $t0, -2)
        try("tlti", tlti, $t0, -2)
        try("tltiu", tltiu, $t0, -2)
        try_memory("lb", lb, $t2, $t3)
        try_memory("lbu", lbu, $t2, $t3)
        try_memory("lwl", lwl, $t2, $t3)
        try_memory("lwr", lwr, $t2, $t3)
        try_memory("sb", sb, $t2, $t3)
        try_memory("swl", swl, $t2, $t3)
        try_memory("swr", swr, $t2, $t3)
        try_memory("lw", lw, $t2, $t3)
        try_memory("sh", sh, $t2, $t3)
        try_memory("lh", lh, $t2, $t5)
        try_memory("lhu", lhu, $t2, $t5)
        try_memory("ll", ll, $t2, $t4)
        try_memory("sw", sw, $t2, $t4)
        try_memory("sc", sc, $t2, $t4)
        try_memory("lwc1", lwc1, $f6, $t4)
        try_memory("swc1", swc1, $f6, $t4)
        try_memory("ldc1", ldc1, $f6, $t4)
        try_memory("sdc1", sdc1, $f6, $t4)
        try_branch("beq", beq, $t0, $t1)
        try_branch("bne", bne, $t0, $t1)
        try_branch("blez", blez, $t0)
        try_branch("bgtz", bgtz, $t0)
        try_branch("bltz", bltz, $t0)
        try_branch("bgez", bgez, $t0)
        try_branch("bltzal", bltzal, $t0)
        try_branch("bgezal", bgezal, $t0)
        try_branch("bc1t", bc1t, 3)
        try_branch("bc1f", bc1f, 3)
        try("add.s", add.s, $f6, $f0, $f1)
        try("sub.s", sub.s, $f6, $f0, $f1)
        try("mul.s", mul.s, $f6, $f0, $f1)
        try("div.s", div.s, $f6, $f0, $f1)
        try("sqrt.s", sqrt.s, $f6, $f0)
        try("abs.s", abs.s, $f6, $f0)
        try("neg.s", neg.s, $f6, $f0)
        try("mov.s", mov.s, $f6, $f0)
        try("round.w.s", round.w.s, $f6, $f0)
        try("trunc.w.s", trunc.w.s, $f6, $f0)
        try("ceil.w.s", ceil.w.s, $f6, $f0)
        try("floor.w.s", floor.w.s, $f6, $f0)
        try("cvt.w.s", cvt.w.s, $f6, $f0)
        try("cvt.d.s", cvt.d.s, $f6, $f0)
        try("cvt.s.w", cvt.s.w, $f6, $f0)
        try("cvt.d.w", cvt.d.w, $f6, $f0)
        try("movf.s", movf.s, $f6, $f0, 3)
        try("movt.s", movt.s, $f6, $f0, 3)
        try("movz.s", movz.s, $f6, $f0, $t1)
        try("movn.s", movn.s, $f6, $f0, $t1)
        try("c.eq.s", c.eq.s, 3, $f0, $f1)
        try("c.lt.s", c.lt.s, 3, $f0, $f1)
        try("c.le.s", c.le.s, 3, $f0, $f1)
        try("add.d", add.d, $f6, $f2, $f4)
        try("sub.d", sub.d, $f6, $f2, $f4)
        try("mul.d", mul.d, $f6, $f2, $f4)
        try("div.d", div.d, $f6, $f2, $f4)
        try("sqrt.d", sqrt.d, $f6, $f2)
        try("abs.d", abs.d, $f6, $f2)
        try("neg.d", neg.d, $f6, $f2)
        try("mov.d", mov.d, $f6, $f2)
        try("round.w.d", round.w.d, $f6, $f2)
        try("trunc.w.d", trunc.w.d, $f6, $f2)
        try("ceil.w.d", ceil.w.d, $f6, $f2)
        try("floor.w.d", floor.w.d, $f6, $f2)
        try("cvt.w.d", cvt.w.d, $f6, $f2)
        try("cvt.s.d", cvt.s.d, $f6, $f2)
        try("movf.d", movf.d, $f6, $f2, 3)
        try("movt.d", movt.d, $f6, $f2, 3)
        try("movz.d", movz.d, $f6, $f2, $t1)
        try("movn.d", movn.d, $f6, $f2, $t1)
        try("c.eq.d", c.eq.d, 3, $f2, $f4)
        try("c.lt.d", c.lt.d, 3, $f2, $f4)
        try("c.le.d", c.le.d, 3, $f2, $f4)
        li    $v0, 10
        syscall

# An exception's cause goes into the hash, and its instruction is skipped.
        .ktext 0x80000180
        mfc0  $k0, $13
        addu  $s2, $s2, $k0
        mfc0  $k0, $14
        addiu $k0, $k0, 4
        mtc0  $k0, $14
        eret
