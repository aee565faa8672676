// libFuzzer's entry point, for everything that reads a user's file, and for the core on random
// words. `./dev fuzz TARGET` builds it with ASan and UBSan. Bad input must give an error, and no
// more.
#include <cstring>
#include <map>
#include <sstream>
#include <utility>

#include "assembler/assembler.h"
#include "assembler/code_names.h"
#include "assembler/dump.h"
#include "assembler/dwarf.h"
#include "assembler/elf.h"
#include "cosim/random_machine.h"
#include "course/grade/spec.h"
#include "gdb/stub.h"
#include "gdb/symbol_file.h"
#include "run/bitmap.h"
#include "run/key_script.h"
#include "soc/ending.h"
#include "soc/memory_console.h"
#include "support/failure.h"

namespace mipsoc {
namespace {

void assembly(const std::string& bytes) {
  AssemblerOptions options{memory_maps[bytes.size() % memory_maps.size()], bytes.size() % 2 == 0};
  options.dialect = static_cast<Dialect>(bytes.size() / 6 % dialect_names.size());
  options.read_include = [](const std::string& path, size_t) {
    return SourceFile(path, "included: nop");
  };
  const Assembly result = assemble({SourceFile("a.asm", bytes)}, options);
  result.messages();
  if (!result.ok) return;
  listing(result.program);
  gdb::elf_for_gdb(result.program, bytes.size() % 2 == 0);
  MemoryConsole console;
  bitmap_in_comments(result.program, console);
}

void elf(const std::string& bytes) {
  try {
    listing(load_elf(SourceFile("a.elf", bytes)));
  } catch (const std::runtime_error&) {
    return;
  }
}

void dwarf(const std::string& bytes) {
  static const std::string text(500, '\n');
  try {
    Program program = load_elf(SourceFile("a.elf", bytes));
    program.find_lines = [](const Program& compiled) {
      return read_dwarf(compiled, [](const std::string& path, bool /*is_unit*/) {
        return path.ends_with(".h") ? std::nullopt : std::optional(SourceFile(path, text));
      });
    };
    listing(program);
    const CodeNames names(program);
    for (const Symbol& symbol : program.symbols) names.place(symbol.address);
  } catch (const std::runtime_error&) {
    return;
  }
}

// Each line is sent as a packet, so that the fuzzer need not find checksums; one that starts with a
// space is sent as it is.
void packets(const std::string& bytes) {
  struct Script final : gdb::Link {
    std::optional<std::string> receive(bool wait) override {
      if (!wait) return "";
      return written.empty() ? std::nullopt : std::optional(std::exchange(written, {}));
    }
    void send(std::string_view more) override { written += open ? more : ""; }

    std::string written;
    bool open = true;
  } script;
  std::istringstream lines(bytes);
  for (std::string line; std::getline(lines, line);)
    line.starts_with(' ') ? script.send(line) : gdb::Packets(script).send(line);
  script.open = false;

  Settings settings;
  settings.soc.machine = random_machine(bytes.size() % 16);
  settings.soc.max_cycles = 1500;
  const Program program = assemble({SourceFile("a.asm", R"(
      main: li $v0, 8
            la $a0, 0x10010000
            li $a1, 9
            syscall
            li $t0, 9
      loop: jal f
            addi $t0, $t0, -1
            bgtz $t0, loop
            nop
            lw $t0, 1($t0)
      f:    lb $t1, 0($a0)
            mul $t1, $t1, $t0
            sw $t1, 4($a0)
            jr $ra
            nop)")},
                                   settings.assembler_options())
                              .program;
  gdb::Stub(program, settings, nullptr).serve(script, [](const RunResult&) {});
}

void with_file(const std::string& bytes, const std::function<void(const std::string&)>& read) {
  write_file("input", bytes);
  try {
    read("input");
  } catch (const UsageError&) {
    return;
  }
}

void keys(const std::string& bytes) {
  with_file(bytes, [](const std::string& path) { make_settings({{"", "keys", path, ""}}); });
}

void spec(const std::string& bytes) {
  with_file(bytes, [](const std::string& path) { read_spec(path, {}); });
  with_file(bytes, [](const std::string& path) { make_settings(read_config(path)); });
}

struct Nowhere : Platform, CycleListener {
  RamRegion ram(uint32_t address, bool /*write*/) override {
    const RamRegion region{memory_maps[0].data.base, 64, bytes.data()};
    return region.at(address) != nullptr ? region : RamRegion{};
  }
  bool access_device(uint32_t address, std::span<uint8_t> /*bytes*/, bool /*write*/) override {
    return address >= 0xffff0000;
  }
  SyscallOutcome syscall(RegisterFile& registers) override {
    constexpr std::array<SyscallOutcome, 3> outcomes = {
        {{}, {.halts = true}, {.exception = Exception::syscall}}};
    return outcomes[registers[reg::v0] % 3];
  }
  void stale_read(uint32_t /*pc*/, Reg /*r*/) override {}
  void on_cycle(const CycleRecord& /*record*/) override {}

  std::vector<uint8_t> bytes = std::vector<uint8_t>(64);
};

// The first word chooses the machine. A handler skips whatever faults.
void words(const std::string& bytes) {
  if (bytes.size() < 8) return;
  const MemoryMap& map = memory_maps[0];
  std::vector<uint32_t> text(bytes.size() / 4);
  std::memcpy(text.data(), bytes.data(), 4 * text.size());
  const uint32_t choice = text[0];
  const std::array<TextBlock, 2> blocks = {
      {{map.text.base, text},
       {map.exception_handler(), {0x401a7000, 0x275a0004, 0x409a7000, 0x42000018}}}};

  CoreSetup setup{random_machine(choice),
                  std::span(blocks).first(1 + choice / 2 % 2),
                  map.text.base,
                  map.exception_handler(),
                  {}};
  for (Reg r = 1; r < reg::f0; r += 2) setup.registers[r] = map.data.base + 2 * r;
  Nowhere platform;
  const std::unique_ptr<Core> core = make_model_core(setup, platform);
  if (choice % 2 == 0) core->listen(platform);
  for (uint32_t piece = 0; piece < 40 && !core->halted(); ++piece) {
    core->set_interrupt_lines((choice >> 4) % 40 == piece ? 0x100 : 0);
    core->run(1 + piece * piece % 50);
  }
  const Halt halt = core->halt();
  const uint32_t word = word_at(blocks, halt.pc).value_or(0);
  if (core->halted() && !ended_in_syscall(halt, word))
    explain(halt, word, core->registers(), Image());
}

}  // namespace
}  // namespace mipsoc

// SystemC's library must find one, though libFuzzer has the main program.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { std::abort(); }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace mipsoc;
  static const auto target =
      std::map<std::string, void (*)(const std::string&)>{
          {"assembly", assembly}, {"dwarf", dwarf}, {"elf", elf},    {"gdb", packets},
          {"keys", keys},         {"spec", spec},   {"words", words}}
          .at(std::getenv("MIPSOC_FUZZ"));
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
