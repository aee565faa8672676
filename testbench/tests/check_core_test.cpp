// `mipsoc check` on real Verilog: the hazard-unit lab's core, as it is and with faults planted in
// it.
#include <regex>

#include "assembler/assembler.h"
#include "cosim/outside/hazard_writer.h"
#include "cosim/outside/model_run.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

struct PlantedFault {
  const char *name, *right, *wrong, *cause;
};

class CheckCore : public CommandTest {
 protected:
  static std::string design() {
    std::string text;
    for (const char* file : {"cores/bench.v", "cores/monitor.v", "labs/hazard-unit/mips.sv",
                             "labs/hazard-unit/solution.sv"})
      text += read_file(source_path("programs/") + file);
    return text;
  }

  void compile(const std::string& right = "", const std::string& wrong = "") const {
    std::string text = design();
    dir.write("core.sv", text.replace(text.find(right), right.size(), wrong));
    const ProcessResult result = dir.run(split("iverilog -g2012 -o sim core.sv"));
    ASSERT_EQ(result.status, 0) << result.errors;
  }

  ProcessResult check(const std::string& flags, const std::string& command = "") const {
    Words words =
        split("check --config " + source_path("programs/cores/beihang.ini") + " " + flags);
    words.insert(words.begin(), mipsoc_path());
    words.insert(words.end(), {"--against", command.empty() ? "vvp " + dir.path("sim") : command});
    return dir.run(words);
  }

  const std::string random =
      "--seed 1 --random 20 --only add,sub,and,or,slt,addi,ori,lui,lw,sw,beq,bne,j,jal,jr ";
};

TEST_F(CheckCore, TheSolutionAgreesOnEveryCycle) {
  compile();
  const ProcessResult result = check(random + "--cycles 0");
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(result.output, testing::ContainsRegex("Covered 3[0-9][0-9] of 357 pairs"));
  EXPECT_THAT(result.output, HasSubstr("\n  addi    123 123 123"));

  dir.write("a.asm", ".data\n.word 5, 6\n.text\nlw $8, 4($0)\nadd $9, $8, $sp\nend: j end\nnop");
  EXPECT_EQ(check("a.asm").output, "The core agrees with the model on all 2 writes.\n");
  EXPECT_THAT(check("a.asm --reg sp=64").output, HasSubstr("line 5 finds 0 in $sp"));
}

TEST_F(CheckCore, TheBenchRunsUnderVerilatorToo) {
  SKIP_WITHOUT_RTL();
  dir.write("core.sv", design());
  const ProcessResult built = dir.run({"verilator", "--binary", "--top-module", "bench",
                                       "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "core.sv"});
  ASSERT_EQ(built.status, 0) << built.errors;
  EXPECT_THAT(check(random + "--cycles 0", dir.path("obj_dir/Vbench")).output, HasSubstr("agrees"));
}

TEST_F(CheckCore, ASimulatorThatNeverEndsStillGivesItsLastLines) {
  compile("$finish;", ";");
  const ProcessResult result = check("--random 3 --only ori,add,sw");
  EXPECT_EQ(result.status, 0) << result.output << result.errors;
  EXPECT_THAT(result.output, HasSubstr("so it was stopped"));
}

TEST_F(CheckCore, ANeedlessStallShowsOnlyInTheCycles) {
  compile(" && !id_store", "");
  EXPECT_EQ(check(random).status, 0);
  const ProcessResult result = check(random + "--cycles 0");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output,
              testing::ContainsRegex("Shrunk to [2-4] instructions(.|\n)*its cycles differ"));
}

class Planted : public CheckCore, public testing::WithParamInterface<PlantedFault> {};

TEST_P(Planted, IsFoundShrunkAndExplained) {
  compile(GetParam().right, GetParam().wrong);
  const ProcessResult result = check(random);
  EXPECT_EQ(result.status, 1) << result.errors;
  EXPECT_THAT(result.output, testing::ContainsRegex("Shrunk to [1-8] instruction"));
  EXPECT_THAT(std::regex_replace(result.output, std::regex("\n"), " "),
              testing::ContainsRegex(std::string("Likely cause:.*") + GetParam().cause));

  const size_t start = result.output.find("check-1-");
  const std::string saved = result.output.substr(start, result.output.find(':', start) - start);
  EXPECT_EQ(check(saved).status, 1);
}

INSTANTIATE_TEST_SUITE_P(
    Fault, Planted,
    testing::Values(
        PlantedFault{"ExMemToRs", "writes(mem_dest, ex_rs) ? 2 : ", "",
                     "from before line.*is EX/MEM forwarded to rs in EX"},
        PlantedFault{"MemWbToRt", "writes(wb_dest, ex_rt) ? 1 : ", "",
                     "from before line.*is MEM/WB forwarded to (rt in EX|each operand|the store)"},
        PlantedFault{"Priority", "writes(mem_dest, ex_rs) ? 2 : writes(wb_dest, ex_rs) ? 1",
                     "writes(wb_dest, ex_rs) ? 1 : writes(mem_dest, ex_rs) ? 2",
                     "EX/MEM forwarded to rs in EX, ahead of an older result"},
        PlantedFault{"ToBranch", "id_b = forward_id_b ? mem_result : ", "id_b = ",
                     "is EX/MEM forwarded to the branch"},
        PlantedFault{"ToJump", "jr ? id_a", "jr ? read_a", "is EX/MEM forwarded to the jump"},
        PlantedFault{"ToStore", "forward_store = writes(wb_dest, mem_rt)", "forward_store = 0",
                     "address of the load"},
        PlantedFault{"LoadUse", "stall = load_use || ", "stall = ", "does it wait for the load"},
        PlantedFault{"RegisterFile", "id_rs == wb_dest ? wb_result : ", "",
                     "does ID get what WB writes in the same cycle"},
        PlantedFault{"Extension", "{16'b0, id_word[15:0]}", "offset",
                     "extends its constant with its sign"},
        PlantedFault{"Unsigned", "$signed(a) < $signed(b)", "a < b", "acts as sltu"},
        PlantedFault{"Link", "ex_pc + 8", "ex_pc + 4", "links to PC \\+ 4"},
        PlantedFault{"NoBne", " || bne && id_a != id_b", "", "is not taken"},
        PlantedFault{"OnlyBackwards", "pc + (offset << 2)", "pc + {14'b0, offset[15:0], 2'b0}",
                     ""}),
    [](const auto& test) { return test.param.name; });

// The model, which shares no control with what wrote them, must run them to their end in the same
// way.
TEST(RandomForACore, IsLegalAndHasOnlyItsInstructions) {
  const std::vector<std::string> lists = {
      "addi",
      "addi,beq",
      "add,sub,and,or,slt,addi,lw,sw,beq,j",
      "lui,addiu,lw,sw,jal,jr,bne",
      "ori,lui,lb,sh,jalr",
      "lui,ori,add,addi,sub,sllv,sra,clz,movz,movn,mul,mult,madd,div,divu,mfhi,mtlo,mflo",
      "lui,ori,lh,lwl,lwr,sw,swl,swr,sb,bgtz,bltzal,bgezal,jr,jalr"};
  for (uint64_t seed = 0; seed < 84; ++seed) {
    const Repertoire core{parse_repertoire(lists[seed % 7]), memory_maps[seed / 7 % 3],
                          seed / 21 % 2 == 0};
    const Sketch sketch = HazardWriter(core, seed).next(100);
    ASSERT_EQ(sketch.size(), 100U);
    Assembly assembly =
        assemble({SourceFile("a.asm", source_of(sketch, core))}, {core.map, core.delay_slot});
    ASSERT_TRUE(assembly.ok) << assembly.messages();
    SocOptions options;
    options.machine.delay_slot = core.delay_slot;
    for (Reg r = 1; r < reg::count; ++r) options.registers.push_back({r, 0xbad00000U + r});
    const ModelRun run(std::move(assembly.program), options, {});
    ASSERT_EQ(run.ending.value().reason, Ending::Reason::end_of_text) << seed;

    Walker walker(core);
    for (const Retired& step : run.steps) {
      const Decoded instruction = sketch.at(walker.line()).decoded(walker.line(), core);
      ASSERT_EQ(instruction, *step.instruction) << seed;
      ASSERT_TRUE(core.has(instruction.op));
      walker.commit(instruction, walker.effect_if_legal(instruction).value());
      for (const RegisterWrite& write : step.registers)
        ASSERT_EQ(walker.state().registers[write.reg], write.value) << seed;
      for (const Write& store : step.stores)
        ASSERT_EQ(walker.state().word_at(store.place), store.value) << seed;
    }
    EXPECT_EQ(walker.line(), sketch.size());
  }
}

}  // namespace
}  // namespace mipsoc
