// The instruction set, a row an instruction. The assembler, decoder, disassembler, hazard unit and
// random program generator all read it. What an instruction computes is in alu.h, branch_unit.h
// or load_store_unit.h.
#pragma once

#include <span>
#include <stdexcept>

#include "model/isa/instruction.h"

namespace mipsoc {
namespace table {

constexpr uint32_t primary(uint32_t opcode) { return opcode << 26; }
constexpr uint32_t special(uint32_t funct) { return funct; }
constexpr uint32_t special2(uint32_t funct) { return primary(0x1c) | funct; }
constexpr uint32_t special3(uint32_t funct) { return primary(0x1f) | funct; }
constexpr uint32_t regimm(uint32_t rt) { return primary(0x01) | rt << 16; }
constexpr uint32_t cop0(uint32_t rs) { return primary(0x10) | rs << 21; }
constexpr uint32_t cop1(uint32_t rs) { return primary(0x11) | rs << 21; }
constexpr uint32_t fmt_s(uint32_t funct) { return cop1(0x10) | funct; }
constexpr uint32_t fmt_d(uint32_t funct) { return cop1(0x11) | funct; }
constexpr uint32_t fmt_w(uint32_t funct) { return cop1(0x14) | funct; }
constexpr uint32_t cop1x(uint32_t funct) { return primary(0x13) | funct; }
constexpr uint32_t if_true = 1 << 16;

constexpr Instruction likely(Instruction branch) {
  branch.likely = true;
  return branch;
}

constexpr Instruction ignoring(uint32_t bits, Instruction row) {
  row.ignored = bits;
  return row;
}

constexpr uint32_t trap_code = 0xffc0, barrier_hint = 0x400;

using enum Field;

// clang-format off
inline constexpr auto rows = std::to_array<Instruction>({
    // name       encoding         syntax              reads            writes    type, alignment

    // Arithmetic and logic
    {"nop",       special(0x00),   {},                 {},              {}},
    {"add",       special(0x20),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"addu",      special(0x21),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"sub",       special(0x22),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"subu",      special(0x23),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"and",       special(0x24),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"or",        special(0x25),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"xor",       special(0x26),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"nor",       special(0x27),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"slt",       special(0x2a),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"sltu",      special(0x2b),   {rd, rs, rt},       {rs, rt},        {rd}},
    {"addi",      primary(0x08),   {rt, rs, simm},     {rs},            {rt}},
    {"addiu",     primary(0x09),   {rt, rs, simm},     {rs},            {rt}},
    {"slti",      primary(0x0a),   {rt, rs, simm},     {rs},            {rt}},
    {"sltiu",     primary(0x0b),   {rt, rs, simm},     {rs},            {rt}},
    {"andi",      primary(0x0c),   {rt, rs, uimm},     {rs},            {rt}},
    {"ori",       primary(0x0d),   {rt, rs, uimm},     {rs},            {rt}},
    {"xori",      primary(0x0e),   {rt, rs, uimm},     {rs},            {rt}},
    {"lui",       primary(0x0f),   {rt, uimm},         {},              {rt}},
    {"sll",       special(0x00),   {rd, rt, shamt},    {rt},            {rd}},
    {"srl",       special(0x02),   {rd, rt, shamt},    {rt},            {rd}},
    {"sra",       special(0x03),   {rd, rt, shamt},    {rt},            {rd}},
    {"sllv",      special(0x04),   {rd, rt, rs},       {rt, rs},        {rd}},
    {"srlv",      special(0x06),   {rd, rt, rs},       {rt, rs},        {rd}},
    {"srav",      special(0x07),   {rd, rt, rs},       {rt, rs},        {rd}},
    ignoring(bits_of(rt).mask(), {"clz", special2(0x20), {rd, rs}, {rs}, {rd}}),
    ignoring(bits_of(rt).mask(), {"clo", special2(0x21), {rd, rs}, {rs}, {rd}}),
    {"movz",      special(0x0a),   {rd, rs, rt},       {rs, rt, rd},    {rd}},
    {"movn",      special(0x0b),   {rd, rs, rt},       {rs, rt, rd},    {rd}},
    {"movf",      special(0x01),   {rd, rs, cc},       {rs, cc, rd},    {rd}},
    {"movt",      special(0x01) | if_true, {rd, rs, cc},       {rs, cc, rd},    {rd}},

    // Multiply and divide
    {"mul",       special2(0x02),  {rd, rs, rt},       {rs, rt},        {rd, hilo}, Type::mul},
    {"mult",      special(0x18),   {rs, rt},           {rs, rt},        {hilo},   Type::mul},
    {"multu",     special(0x19),   {rs, rt},           {rs, rt},        {hilo},   Type::mul},
    {"madd",      special2(0x00),  {rs, rt},           {rs, rt, hilo},  {hilo},   Type::mul},
    {"maddu",     special2(0x01),  {rs, rt},           {rs, rt, hilo},  {hilo},   Type::mul},
    {"msub",      special2(0x04),  {rs, rt},           {rs, rt, hilo},  {hilo},   Type::mul},
    {"msubu",     special2(0x05),  {rs, rt},           {rs, rt, hilo},  {hilo},   Type::mul},
    {"div",       special(0x1a),   {rs, rt},           {rs, rt},        {hilo},   Type::div},
    {"divu",      special(0x1b),   {rs, rt},           {rs, rt},        {hilo},   Type::div},
    {"mfhi",      special(0x10),   {rd},               {hi},            {rd}},
    {"mthi",      special(0x11),   {rs},               {rs},            {hi}},
    {"mflo",      special(0x12),   {rd},               {lo},            {rd}},
    {"mtlo",      special(0x13),   {rs},               {rs},            {lo}},

    // Loads and stores
    {"lb",        primary(0x20),   {rt, offset},       {rs},            {rt},     Type::load},
    {"lbu",       primary(0x24),   {rt, offset},       {rs},            {rt},     Type::load},
    {"lh",        primary(0x21),   {rt, offset},       {rs},            {rt},     Type::load, 2},
    {"lhu",       primary(0x25),   {rt, offset},       {rs},            {rt},     Type::load, 2},
    {"lw",        primary(0x23),   {rt, offset},       {rs},            {rt},     Type::load, 4},
    {"ll",        primary(0x30),   {rt, offset},       {rs},            {rt},     Type::load, 4},
    {"lwl",       primary(0x22),   {rt, offset},       {rs, rt},        {rt},     Type::load},
    {"lwr",       primary(0x26),   {rt, offset},       {rs, rt},        {rt},     Type::load},
    {"lwc1",      primary(0x31),   {ft, offset},       {rs},            {ft},     Type::load, 4},
    {"ldc1",      primary(0x35),   {ft2, offset},      {rs},            {ft2},    Type::load, 8},
    {"sb",        primary(0x28),   {rt, offset},       {rs, rt},        {},       Type::store},
    {"sh",        primary(0x29),   {rt, offset},       {rs, rt},        {},       Type::store, 2},
    {"sw",        primary(0x2b),   {rt, offset},       {rs, rt},        {},       Type::store, 4},
    {"swl",       primary(0x2a),   {rt, offset},       {rs, rt},        {},       Type::store},
    {"swr",       primary(0x2e),   {rt, offset},       {rs, rt},        {},       Type::store},
    {"sc",        primary(0x38),   {rt, offset},       {rs, rt},        {rt},     Type::store, 4},
    {"swc1",      primary(0x39),   {ft, offset},       {rs, ft},        {},       Type::store, 4},
    {"sdc1",      primary(0x3d),   {ft2, offset},      {rs, ft2},       {},       Type::store, 8},

    // Branches and jumps
    {"beq",       primary(0x04),   {rs, rt, near},     {rs, rt},        {},       Type::branch},
    {"bne",       primary(0x05),   {rs, rt, near},     {rs, rt},        {},       Type::branch},
    {"blez",      primary(0x06),   {rs, near},         {rs},            {},       Type::branch},
    {"bgtz",      primary(0x07),   {rs, near},         {rs},            {},       Type::branch},
    {"bltz",      regimm(0x00),    {rs, near},         {rs},            {},       Type::branch},
    {"bgez",      regimm(0x01),    {rs, near},         {rs},            {},       Type::branch},
    {"bltzal",    regimm(0x10),    {rs, near},         {rs},            {ra},     Type::branch},
    {"bgezal",    regimm(0x11),    {rs, near},         {rs},            {ra},     Type::branch},
    {"bc1f",      cop1(0x08),      {cc, near},         {cc},            {},       Type::branch},
    {"bc1t",      cop1(0x08) | if_true, {cc, near},         {cc},            {},       Type::branch},
    {"j",         primary(0x02),   {far},              {},              {},       Type::jump},
    {"jal",       primary(0x03),   {far},              {},              {ra},     Type::jump},
    ignoring(barrier_hint, {"jr", special(0x08), {rs}, {rs}, {}, Type::jump_register}),
    ignoring(barrier_hint, {"jalr", special(0x09), {rd, rs}, {rs}, {rd}, Type::jump_register}),

    // Traps and coprocessor 0
    ignoring(trap_code, {"tge", special(0x30), {rs, rt}, {rs, rt}, {}}),
    ignoring(trap_code, {"tgeu", special(0x31), {rs, rt}, {rs, rt}, {}}),
    ignoring(trap_code, {"tlt", special(0x32), {rs, rt}, {rs, rt}, {}}),
    ignoring(trap_code, {"tltu", special(0x33), {rs, rt}, {rs, rt}, {}}),
    ignoring(trap_code, {"teq", special(0x34), {rs, rt}, {rs, rt}, {}}),
    ignoring(trap_code, {"tne", special(0x36), {rs, rt}, {rs, rt}, {}}),
    {"tgei",      regimm(0x08),    {rs, simm},         {rs},            {}},
    {"tgeiu",     regimm(0x09),    {rs, simm},         {rs},            {}},
    {"tlti",      regimm(0x0a),    {rs, simm},         {rs},            {}},
    {"tltiu",     regimm(0x0b),    {rs, simm},         {rs},            {}},
    {"teqi",      regimm(0x0c),    {rs, simm},         {rs},            {}},
    {"tnei",      regimm(0x0e),    {rs, simm},         {rs},            {}},
    {"break",     special(0x0d),   {code},             {},              {}},
    ignoring(bits_of(code).mask(), {"syscall", special(0x0c), {}, {}, {}, Type::system}),
    {"mfc0",      cop0(0x00),      {rt, cp0},          {},              {rt}},
    {"mtc0",      cop0(0x04),      {rt, cp0},          {rt},            {},       Type::system},
    {"eret",      cop0(0x10) | 0x18, {},                 {},              {},       Type::system},

    // Floating point
    {"mfc1",      cop1(0x00),      {rt, fs},           {fs},            {rt}},
    {"mtc1",      cop1(0x04),      {rt, fs},           {rt},            {fs}},
    {"add.s",     fmt_s(0x00),     {fd, fs, ft},       {fs, ft},        {fd},     Type::fadd},
    {"add.d",     fmt_d(0x00),     {fd2, fs2, ft2},    {fs2, ft2},      {fd2},    Type::fadd},
    {"sub.s",     fmt_s(0x01),     {fd, fs, ft},       {fs, ft},        {fd},     Type::fadd},
    {"sub.d",     fmt_d(0x01),     {fd2, fs2, ft2},    {fs2, ft2},      {fd2},    Type::fadd},
    {"mul.s",     fmt_s(0x02),     {fd, fs, ft},       {fs, ft},        {fd},     Type::fmul},
    {"mul.d",     fmt_d(0x02),     {fd2, fs2, ft2},    {fs2, ft2},      {fd2},    Type::fmul},
    {"div.s",     fmt_s(0x03),     {fd, fs, ft},       {fs, ft},        {fd},     Type::fdiv},
    {"div.d",     fmt_d(0x03),     {fd2, fs2, ft2},    {fs2, ft2},      {fd2},    Type::fdiv},
    {"sqrt.s",    fmt_s(0x04),     {fd, fs},           {fs},            {fd},     Type::fdiv},
    {"sqrt.d",    fmt_d(0x04),     {fd2, fs2},         {fs2},           {fd2},    Type::fdiv},
    {"abs.s",     fmt_s(0x05),     {fd, fs},           {fs},            {fd}},
    {"abs.d",     fmt_d(0x05),     {fd2, fs2},         {fs2},           {fd2}},
    {"mov.s",     fmt_s(0x06),     {fd, fs},           {fs},            {fd}},
    {"mov.d",     fmt_d(0x06),     {fd2, fs2},         {fs2},           {fd2}},
    {"neg.s",     fmt_s(0x07),     {fd, fs},           {fs},            {fd}},
    {"neg.d",     fmt_d(0x07),     {fd2, fs2},         {fs2},           {fd2}},
    {"movf.s",    fmt_s(0x11),     {fd, fs, cc},       {fs, cc, fd},    {fd}},
    {"movf.d",    fmt_d(0x11),     {fd2, fs2, cc},     {fs2, cc, fd2},  {fd2}},
    {"movt.s",    fmt_s(0x11) | if_true, {fd, fs, cc},       {fs, cc, fd},    {fd}},
    {"movt.d",    fmt_d(0x11) | if_true, {fd2, fs2, cc},     {fs2, cc, fd2},  {fd2}},
    {"movz.s",    fmt_s(0x12),     {fd, fs, rt},       {fs, rt, fd},    {fd}},
    {"movz.d",    fmt_d(0x12),     {fd2, fs2, rt},     {fs2, rt, fd2},  {fd2}},
    {"movn.s",    fmt_s(0x13),     {fd, fs, rt},       {fs, rt, fd},    {fd}},
    {"movn.d",    fmt_d(0x13),     {fd2, fs2, rt},     {fs2, rt, fd2},  {fd2}},
    {"c.eq.s",    fmt_s(0x32),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.eq.d",    fmt_d(0x32),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.lt.s",    fmt_s(0x3c),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.lt.d",    fmt_d(0x3c),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.le.s",    fmt_s(0x3e),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.le.d",    fmt_d(0x3e),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"round.w.s", fmt_s(0x0c),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"round.w.d", fmt_d(0x0c),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"trunc.w.s", fmt_s(0x0d),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"trunc.w.d", fmt_d(0x0d),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"ceil.w.s",  fmt_s(0x0e),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"ceil.w.d",  fmt_d(0x0e),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"floor.w.s", fmt_s(0x0f),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"floor.w.d", fmt_d(0x0f),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"cvt.w.s",   fmt_s(0x24),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"cvt.w.d",   fmt_d(0x24),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"cvt.s.d",   fmt_d(0x20),     {fd, fs2},          {fs2},           {fd},     Type::fadd},
    {"cvt.s.w",   fmt_w(0x20),     {fd, fs},           {fs},            {fd},     Type::fadd},
    {"cvt.d.s",   fmt_s(0x21),     {fd2, fs},          {fs},            {fd2},    Type::fadd},
    {"cvt.d.w",   fmt_w(0x21),     {fd2, fs},          {fs},            {fd2},    Type::fadd},

    // The rest of MIPS32 Release 2, which MARS lacks. Bits and bytes
    {"rotr",      special(0x02) | 1 << 21, {rd, rt, shamt},    {rt},            {rd}},
    {"rotrv",     special(0x06) | 1 << 6, {rd, rt, rs},       {rt, rs},        {rd}},
    {"ext",       special3(0x00),  {rt, rs, shamt, ext_size}, {rs},            {rt}},
    {"ins",       special3(0x04),  {rt, rs, shamt, ins_size}, {rs, rt},        {rt}},
    {"wsbh",      special3(0x0a0), {rd, rt},           {rt},            {rd}},
    {"seb",       special3(0x420), {rd, rt},           {rt},            {rd}},
    {"seh",       special3(0x620), {rd, rt},           {rt},            {rd}},
    {"rdhwr",     special3(0x3b) | 29 << 11, {rt, user_local},   {user_local},    {rt}},

    // Hints
    ignoring(bits_of(shamt).mask(), {"sync", special(0x0f), {}, {}, {}}),
    {"synci",     regimm(0x1f),    {offset},           {},              {}},
    {"pref",      primary(0x33),   {hint, offset},     {},              {}},
    {"prefx",     cop1x(0x0f),     {index_hint, index}, {},             {}},

    // Branch-likely
    likely({"beql", primary(0x14), {rs, rt, near}, {rs, rt}, {}, Type::branch}),
    likely({"bnel", primary(0x15), {rs, rt, near}, {rs, rt}, {}, Type::branch}),
    likely({"blezl", primary(0x16), {rs, near}, {rs}, {}, Type::branch}),
    likely({"bgtzl", primary(0x17), {rs, near}, {rs}, {}, Type::branch}),
    likely({"bltzl", regimm(0x02), {rs, near}, {rs}, {}, Type::branch}),
    likely({"bgezl", regimm(0x03), {rs, near}, {rs}, {}, Type::branch}),
    likely({"bltzall", regimm(0x12), {rs, near}, {rs}, {ra}, Type::branch}),
    likely({"bgezall", regimm(0x13), {rs, near}, {rs}, {ra}, Type::branch}),
    likely({"bc1fl", cop1(0x08) | 2 << 16, {cc, near}, {cc}, {}, Type::branch}),
    likely({"bc1tl", cop1(0x08) | 3 << 16, {cc, near}, {cc}, {}, Type::branch}),

    // Floating point
    {"cfc1",      cop1(0x02) | 31 << 11, {rt, fcsr},         {},              {rt}},
    {"ctc1",      cop1(0x06) | 31 << 11, {rt, fcsr},         {rt},            {},       Type::system},
    {"mfhc1",     cop1(0x03),      {rt, fs_high},      {fs_high},       {rt}},
    {"mthc1",     cop1(0x07),      {rt, fs_high},      {rt},            {fs_high}},
    {"lwxc1",     cop1x(0x00),     {fd, index},        {rs, none, rt},  {fd},     Type::load, 4},
    {"ldxc1",     cop1x(0x01),     {fd2, index},       {rs, none, rt},  {fd2},    Type::load, 8},
    {"swxc1",     cop1x(0x08),     {fs, index},        {rs, fs, rt},    {},       Type::store, 4},
    {"sdxc1",     cop1x(0x09),     {fs2, index},       {rs, fs2, rt},   {},       Type::store, 8},
    {"recip.s",   fmt_s(0x15),     {fd, fs},           {fs},            {fd},     Type::fdiv},
    {"recip.d",   fmt_d(0x15),     {fd2, fs2},         {fs2},           {fd2},    Type::fdiv},
    {"rsqrt.s",   fmt_s(0x16),     {fd, fs},           {fs},            {fd},     Type::fdiv},
    {"rsqrt.d",   fmt_d(0x16),     {fd2, fs2},         {fs2},           {fd2},    Type::fdiv},
    {"madd.s",    cop1x(0x20),     {fd, fr, fs, ft},   {fs, ft, fr},    {fd},     Type::fmul},
    {"madd.d",    cop1x(0x21),     {fd2, fr2, fs2, ft2}, {fs2, ft2, fr2}, {fd2},    Type::fmul},
    {"msub.s",    cop1x(0x28),     {fd, fr, fs, ft},   {fs, ft, fr},    {fd},     Type::fmul},
    {"msub.d",    cop1x(0x29),     {fd2, fr2, fs2, ft2}, {fs2, ft2, fr2}, {fd2},    Type::fmul},
    {"nmadd.s",   cop1x(0x30),     {fd, fr, fs, ft},   {fs, ft, fr},    {fd},     Type::fmul},
    {"nmadd.d",   cop1x(0x31),     {fd2, fr2, fs2, ft2}, {fs2, ft2, fr2}, {fd2},    Type::fmul},
    {"nmsub.s",   cop1x(0x38),     {fd, fr, fs, ft},   {fs, ft, fr},    {fd},     Type::fmul},
    {"nmsub.d",   cop1x(0x39),     {fd2, fr2, fs2, ft2}, {fs2, ft2, fr2}, {fd2},    Type::fmul},
    {"c.f.s",     fmt_s(0x30),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.f.d",     fmt_d(0x30),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.un.s",    fmt_s(0x31),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.un.d",    fmt_d(0x31),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ueq.s",   fmt_s(0x33),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ueq.d",   fmt_d(0x33),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.olt.s",   fmt_s(0x34),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.olt.d",   fmt_d(0x34),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ult.s",   fmt_s(0x35),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ult.d",   fmt_d(0x35),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ole.s",   fmt_s(0x36),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ole.d",   fmt_d(0x36),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ule.s",   fmt_s(0x37),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ule.d",   fmt_d(0x37),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.sf.s",    fmt_s(0x38),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.sf.d",    fmt_d(0x38),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ngle.s",  fmt_s(0x39),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ngle.d",  fmt_d(0x39),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.seq.s",   fmt_s(0x3a),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.seq.d",   fmt_d(0x3a),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ngl.s",   fmt_s(0x3b),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ngl.d",   fmt_d(0x3b),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.nge.s",   fmt_s(0x3d),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.nge.d",   fmt_d(0x3d),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
    {"c.ngt.s",   fmt_s(0x3f),     {set_cc, fs, ft},   {fs, ft},        {set_cc}, Type::fadd},
    {"c.ngt.d",   fmt_d(0x3f),     {set_cc, fs2, ft2}, {fs2, ft2},      {set_cc}, Type::fadd},
});
// clang-format on

}  // namespace table

inline constexpr const auto& instruction_table = table::rows;

// A row's number. `op("add")` is looked up while compiling, so a misspelling does not build.
using Op = uint8_t;

consteval Op op(std::string_view name) {
  for (size_t row = 0; row < instruction_table.size(); ++row) {
    if (instruction_table[row].name == name) return static_cast<Op>(row);
  }
  throw std::invalid_argument("no such instruction");
}

static_assert(instruction_table.size() <= 256, "Op has eight bits");

// The rows that MARS has.
inline constexpr auto mars_instructions = std::span(instruction_table).first<op("rotr")>();

}  // namespace mipsoc
