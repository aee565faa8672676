#include "assembler/assembler.h"

#include <fmt/format.h>

#include "assembler/dump.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

Assembly assemble_text(const std::string& text, const AssemblerOptions& options = {}) {
  return assemble({SourceFile("test.asm", text)}, options);
}

std::string words_of(const Assembly& assembly) {
  if (!assembly.ok) return assembly.messages();
  return fmt::format("{:08x}", fmt::join(assembly.program.image.text.at(0).words, " "));
}

std::string words_of(const std::string& text, const AssemblerOptions& options = {}) {
  return words_of(assemble_text(text, options));
}

// The first `count` bytes of .data, in hex.
std::string data_of(const std::string& text, size_t count) {
  const Assembly assembly = assemble_text(".data\n" + text);
  if (!assembly.ok) return assembly.messages();
  const Page& page = assembly.program.image.data.at(0x10010000);
  return fmt::format("{:02x}", fmt::join(page.begin(), page.begin() + count, ""));
}

Assembly assemble_row(const std::string& line, bool delay_slot) {
  return assemble_text(
      ".data 0x10010004\nvar: .word 0\n.data 0x10017ffc\ncusp: .word 0\n.data 0x1001a008\n"
      "far: .word 0\n.text 0x00400000\nback:\n.text 0x00400010\n" +
          line + "\n.text 0x00400100\nfwd:\n",
      {memory_maps[0], delay_slot});
}

// The rows that the table's header lists as defects of MARS, and where we differ.
bool is_defect(const std::string& line) {
  using testing::MatchesRegex;
  return testing::Value(line, MatchesRegex(R"((ble|bgt) \$s1, 0x7fffffff, .*)")) ||
         testing::Value(line, MatchesRegex(R"((mov[ft].*, 8|(bc1.|c\...\..) 8, .*))")) ||
         line == "beq $s1, $a2, var";
}

TEST(Encodings, MatchMars) {
  size_t checked = 0, defects = 0;
  for (const Words& row : read_table("mars-encodings.tsv")) {
    const std::string& line = row.at(0);
    if (row.at(1) == "ERROR") {
      // We may accept more than MARS, but never silently do nothing.
      const Assembly assembly = assemble_row(line, false);
      EXPECT_TRUE(!assembly.ok || !assembly.program.image.text.empty()) << line;
    } else if (is_defect(line)) {
      EXPECT_NE(words_of(assemble_row(line, false)), row[1]) << line;
      ++defects;
    } else {
      EXPECT_EQ(words_of(assemble_row(line, false)), row[1]) << line;
      EXPECT_EQ(words_of(assemble_row(line, true)), row.at(2).empty() ? row[1] : row[2]) << line;
      ++checked;
    }
  }
  EXPECT_GT(checked, 2000);
  EXPECT_EQ(defects, 17);
}

TEST(Encodings, CompactMapsShortenLabels) {
  EXPECT_EQ(words_of(".data\nv: .word 0\n.text\nla $s1, v\nlw $s1, v($a2)\nla $s1, v+4",
                     {memory_maps[2], false}),
            "20112000 8cd12000 3c010000 34312004");
}

TEST(Assembler, AcceptsWhatMarsWronglyRejects) {
  EXPECT_EQ(words_of(".data\n.space 8\ntable: .word 0\n.text\nla $t0, table+4\nla $t0, table-4"),
            "3c011001 3428000c 3c011001 34280004");
  EXPECT_EQ(words_of(".eqv C 'a'\nli $t0, C\nNaN: b NaN"), "24080061 0401ffff");
  EXPECT_EQ(data_of(".float -.5", 4), "000000bf");
}

TEST(Assembler, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = words_of("main: li $t0, 1\nj main\n");
  for (const char* text :
       {"main: li $t0, 1\r\nj main\r\n", "main: li $t0, 1\rj main", "main :\tLI $t0 1\n\fJ main",
        "\xef\xbb\xbfmain: li $t0, 1\nj main", "main: li $t0, 1 # caf\xe9\nj main\n\x1a",
        "main:\xc2\xa0li\xc2\xa0$t0,\xa0 1\nj main", "d\xc3\xa0: li $t0, 1\nj d\xc3\xa0",
        "\xe9t\xe9: li $t0, 1\nj \xe9t\xe9"}) {
    EXPECT_EQ(words_of(text), clean) << text;
  }
}

TEST(Assembler, LaysOutData) {
  EXPECT_EQ(data_of(".byte 1\n.half 2\n.word 010, 09, 'a'", 16),
            "01000200080000000900000061000000");
  EXPECT_EQ(data_of(".byte 1\n.align 0\n.word -1", 6), "01ffffffff00");
  EXPECT_EQ(data_of(".asciiz \"a\\n\" \"#\xc3\xa9\"\n.ascii \"\\\\\" # c", 9),
            "610a0023c3a9005c00");
  EXPECT_EQ(data_of(".byte 7:3\n.space 1\nmore: 8 9", 6), "070707000809");
  EXPECT_EQ(data_of(".byte 1\nx:\n.word x, y\ny: .double 1.5", 24),
            "010000000400011010000110"
            "00000000"
            "000000000000f83f");
  EXPECT_EQ(data_of(".float 010, 1e-3f, -Infinity, NaN", 16), "000020416f12833a000080ff0000c07f");
  EXPECT_EQ(
      words_of(
          ".kdata\n.byte 1\nk: .word 2\n.extern e 3\n.extern f 4\n.text\nla $t0, k\nla $t0, f"),
      "3c019000 34280008 3c011000 34280003");
}

TEST(Assembler, ExpandsEqvAndMacros) {
  EXPECT_EQ(words_of(".eqv A B\n.eqv B 4\n.eqv CLEAR move $t0, $0\nli $t1, -A\nCLEAR"),
            words_of("li $t1, -4\nmove $t0, $0"));
  EXPECT_EQ(words_of(R"(
      .macro spin(%r, %ab, %a)
      l: addi %r, %ab, %a
         bltz %r, l
      .end_macro
      .macro spin %r
         spin(%r, %r, LATER)
      .end_macro
      .eqv LATER -1
      spin $t0
      here: spin($t1, $t2, 3))"),
            words_of("a: addi $t0, $t0, -1\nbltz $t0, a\nb: addi $t1, $t2, 3\nbltz $t1, b"));
}

TEST(Assembler, LinksFilesThroughGlobals) {
  const Assembly assembly = assemble({SourceFile("a.asm", "j f\nx: j x\n.data\n.word 1"),
                                      SourceFile("b.asm", ".globl f\nx: nop\nf: j x")});
  EXPECT_EQ(words_of(assembly), "08100003 08100001 00000000 08100002");
  EXPECT_THAT(assemble({SourceFile("a.asm", "j f"), SourceFile("b.asm", "f: nop")}).messages(),
              HasSubstr("b.asm defines it; add .globl f there"));
}

TEST(Diagnostics, LookLikeACompilers) {
  EXPECT_EQ(assemble_text("loop:\tadid $t0, $t0, 1\n\tj lop # \x1b[2J\n").messages(),
            "test.asm:1:7: error: unknown instruction 'adid'\n"
            "    1 | loop:\tadid $t0, $t0, 1\n"
            "      |      \t^~~~\n"
            "      = hint: did you mean 'add'?\n"
            "test.asm:2:4: error: undefined label 'lop'\n"
            "    2 | \tj lop # ?[2J\n"
            "      | \t  ^~~\n"
            "      = hint: did you mean 'loop'?\n");
}

TEST(Diagnostics, NameTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"SIZE = 5", ".eqv NAME VALUE"},
      {"addi $t0, 1", "write addi $t0, $t0, ..."},
      {"li.s $f0, 1.5", "load it with l.s"},
      {".align 2", "SPIM allows this"},
      {"li $t0, \u20131", "retype the quotes and dashes"},
      {"li t0, 1", "did you mean '$t0'?"},
      {"move $s8, $t0", "$fp"},
      {"li $t10, 1", "'$t10' is not a register"},
      {"j $ra", "with jr"},
      {"lw $t0, $t1", "parentheses"},
      {"lw $t0, 4($t1", "missing ')'"},
      {"sll $t0, $t0, 32", "32 is out of range: here 'sll' takes 0 to 31"},
      {"bc1t 8, x\nx:", "takes 0 to 7"},
      {"add $t0, $t1, $t2, $t3", "too many operands"},
      {"beq $t0, $t1", "needs another operand: a label"},
      {"nop ; comment", "comments start with #"},
      {"li $t0, 2*3", "no expressions"},
      {"li $t0, 0x123456789", "does not fit in 32 bits"},
      {"li $t0, 'ab'", "one byte"},
      {"x: nop\nx: nop", "already defined, at test.asm:1"},
      {".globl main", "no such label"},
      {".word 1", "put .data before it"},
      {".data\nx .word 1", "needs a ':'"},
      {".data\n.asciiz \xe2\x80\x9chi\xe2\x80\x9d", "word processor"},
      {".data\nx: .word 1\n.text\nj x", "labels data"},
      {".data\n.word 0:2000000000", "no data memory at 0x10400000"},
      {".data\n.float 1e99", "too large"},
      {"nop\n.text 0x400000\nnop", "already holds the instruction of line 1"},
      {".text 0x10\nnop", "no instruction can stand at 0x00000010"},
      {".eqv A B\n.eqv B A\nli $t0, A", "defined in terms of itself"},
      {".eqv A 1\n.eqv A 2", "already stands for"},
      {".macro m\nm\n.end_macro\nm", "uses itself"},
      {".macro m(%a)\nli %a, 1\n.end_macro\nm(5)", "test.asm:4:1: note: in this use of macro 'm'"},
      {".macro m(%a)\n.end_macro\nm(4($sp))", "takes 1 argument, not 4"},
      {".macro m\nnop", "has no .end_macro"},
      {".include \"absent.asm\"", "cannot read absent.asm"},
      {std::string("n\0o\0p\0", 6), "UTF-16"},
  };
  for (const auto& [source, cause] : cases) {
    const Assembly assembly = assemble_text(source);
    EXPECT_FALSE(assembly.ok) << source;
    EXPECT_THAT(assembly.messages(), HasSubstr(cause)) << source;
  }
}

TEST(Diagnostics, WarnWhereMarsIsSilent) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {".data\nli $t0, 1", "left out of the program"},
      {"li $t0, 4294967297", "it becomes 1"},
      {".data\n.asciiz \"open", "missing closing \""},
      {".data\n.word 4-1", "two numbers"},
      {".data\n.byte 256", "does not fit"},
      {"add.d $f1, $f2, $f4", "even register"},
      {".data\n.asciz \"a\"", "did you mean '.asciiz'?"},
      {".global main", "did you mean '.globl'?"},
  };
  for (const auto& [source, cause] : cases) {
    const Assembly assembly = assemble_text(source);
    EXPECT_TRUE(assembly.ok) << source;
    EXPECT_THAT(assembly.messages(), HasSubstr(cause)) << source;
  }
}

TEST(Diagnostics, RefuseAnExplosionOfMacros) {
  std::string source = ".macro m0\n.end_macro\n";
  for (int i = 1; i < 40; ++i)
    source += fmt::format(".macro m{0}\nm{1}\nm{1}\n.end_macro\n", i, i - 1);
  EXPECT_THAT(assemble_text(source + "m39").messages(), HasSubstr("expands to over"));
}

TEST(Diagnostics, RefuseLongTokensThatAreRepeated) {
  std::string uses;
  for (int i = 0; i < 1000; ++i) uses += "m\n";
  EXPECT_THAT(
      assemble_text(".macro m\n" + std::string(100'000, 'x') + ":\n.end_macro\n" + uses).messages(),
      HasSubstr("expands to over"));
  EXPECT_THAT(assemble_text(std::string(3 << 20, '(')).messages(), HasSubstr("over 2 MiB"));
}

TEST(Dump, WritesMarsFormats) {
  const Program program =
      assemble_text("nop\nori $t0, $at, 0x4344\n.data\n.asciiz \"a\\n\"").program;
  EXPECT_EQ(dump(program, ".text", "HexText"), "00000000\n34284344\n");
  EXPECT_EQ(dump(program, ".text", "HEX"),
            ":0400000000000000FC\n:040004003428434415\n:00000001FF\n");
  EXPECT_EQ(dump(program, "0x400004-0x400008", "Binary"), "\x44\x43\x28\x34");
  EXPECT_EQ(dump(program, "0x400004-0x400008", "BinaryText"), "00110100001010000100001101000100\n");
  EXPECT_EQ(dump(program, "0x10010000-0x10010004", "AsciiText"), " \\0 \\0 \\n  a\n");
  EXPECT_EQ(dump(program, ".data", "Binary").size(), 4096);
  EXPECT_THAT(dump(program, ".text", "SegmentWindow"), HasSubstr("0x00400004  0x34284344  ori"));
  EXPECT_THROW(dump(program, ".text", "Octal"), std::invalid_argument);
}

}  // namespace
}  // namespace mipsoc
