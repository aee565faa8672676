// The SoC as a library: other people's targets and initiators on its bus.
#include <fmt/format.h>

#include <deque>
#include <filesystem>

#include "cosim/lockstep.h"
#include "examples/dma_engine.h"
#include "model/systemc/systemc_core.h"
#include "soc/memory_console.h"
#include "soc/rtl_core.h"
#include "soc/soc.h"
#include "testbench/tests/assembled.h"
#include "testbench/tests/protocol_checker.h"
#include "testbench/tests/support.h"

namespace mipsoc {
namespace {

using sc_core::sc_time;
using Payload = tlm::tlm_generic_payload;

// Soc's modules, with a checker on every socket.
class CheckedSoc : public sc_core::sc_module, public Machine {
 public:
  CheckedSoc(const Image& image, const SocOptions& options, Console& console,
             const sc_core::sc_module_name& name = "soc")
      : sc_module(name), Machine(image, options, console, nullptr) {
    connect(cpu.bus);
    for (const Wire& wire : port_.wires)
      attach(wire.range, targets_.emplace_back(wire.name, wire).socket);
  }

  void attach(AddressRange range, tlm::tlm_target_socket<>& target) {
    bus.attach(range, checker().in);
    checkers_.back().out.bind(target);
  }
  void connect(tlm::tlm_initiator_socket<>& initiator) {
    initiator.bind(checker().in);
    bus.connect(checkers_.back().out);
  }

  Cpu cpu{"cpu", processor_, port_};
  Bus bus{"bus", port_.decoder};

 private:
  void after_run(bool /*ended*/) override {}
  ProtocolChecker& checker() {
    return checkers_.emplace_back(sc_core::sc_gen_unique_name("checker"));
  }

  std::deque<TargetModule> targets_;
  std::deque<ProtocolChecker> checkers_;
};

// Two banks of 64 bytes, which start as 1s and as 2s. A store to its last byte chooses one.
struct Banks : sc_core::sc_module {
  tlm_utils::simple_target_socket<Banks> socket{"socket"};
  std::array<std::array<uint8_t, 64>, 2> banks;
  size_t bank = 0;
  int transports = 0;
  std::function<void(tlm::tlm_dmi&)> spoil_grant = [](tlm::tlm_dmi&) {};
  std::function<void(Payload&)> after_transport = [](Payload&) {};

  explicit Banks(const sc_core::sc_module_name& name) : sc_module(name) {
    banks[0].fill(1);
    banks[1].fill(2);
    socket.register_b_transport(this, &Banks::b_transport);
    socket.register_transport_dbg(this, &Banks::move);
    socket.register_get_direct_mem_ptr(this, &Banks::grant);
  }

  unsigned move(Payload& p) {
    uint8_t* const here = &banks[bank].at(p.get_address());
    std::memcpy(p.is_write() ? here : p.get_data_ptr(), p.is_write() ? p.get_data_ptr() : here,
                p.get_data_length());
    return p.get_data_length();
  }
  void b_transport(Payload& p, sc_time&) {
    ++transports;
    move(p);
    if (p.is_write() && p.get_address() == 63) {
      bank = *p.get_data_ptr();
      socket->invalidate_direct_mem_ptr(0, UINT64_MAX);
    }
    p.set_dmi_allowed(true);
    p.set_response_status(tlm::TLM_OK_RESPONSE);
    after_transport(p);
  }
  bool grant(Payload&, tlm::tlm_dmi& dmi) {
    dmi.set_dmi_ptr(banks[bank].data());
    dmi.set_start_address(0);
    dmi.set_end_address(63);
    dmi.allow_read_write();
    spoil_grant(dmi);
    return true;
  }
};

// Runs `script` in a thread of its own.
struct Initiator : sc_core::sc_module, tlm::tlm_mm_interface {
  SC_HAS_PROCESS(Initiator);
  tlm_utils::simple_initiator_socket<Initiator> socket{"socket"};
  std::function<void()> script;
  sc_core::sc_event responded;
  std::string log;

  explicit Initiator(const sc_core::sc_module_name& name) : sc_module(name) {
    SC_THREAD(thread);
    socket.register_nb_transport_bw(this, &Initiator::backward);
    socket.register_invalidate_direct_mem_ptr(this, &Initiator::invalidate);
  }
  void thread() { script(); }
  void free(Payload*) override {}
  void invalidate(sc_dt::uint64 start, sc_dt::uint64 end) {
    log += fmt::format("invalid {:x}-{:x}; ", start, end);
  }
  tlm::tlm_sync_enum backward(Payload&, tlm::tlm_phase& phase, sc_time& delay) {
    if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
    responded.notify(delay);
    return tlm::TLM_COMPLETED;
  }

  void ask_for_dmi(uint32_t address, bool write) {
    Payload p;
    prepare(p, address, {}, write);
    tlm::tlm_dmi dmi;
    const bool granted = socket->get_direct_mem_ptr(p, dmi);
    log += fmt::format("{:x}-{:x} {}; ", dmi.get_start_address(), dmi.get_end_address(),
                       granted ? std::to_string(*dmi.get_dmi_ptr()) : "refused");
  }
};

const std::string show = R"(
    .macro show(%load, %address)
      %load $a0, %address
      li $v0, 34
      syscall
    .end_macro
)";

struct Rig {
  Rig(const std::string& source, const SocOptions& options)
      : program(assembled(show + source)), soc(program.image, options, console) {}

  // What the program printed, and then each rule that was broken.
  std::string run() {
    const std::string cause = soc.run().cause;
    if (auto* lockstep = dynamic_cast<Lockstep*>(&soc.core())) lockstep->compare_state();
    if (ProtocolChecker::calls == 0) return "nothing was checked";
    return console.output + cause + fmt::to_string(fmt::join(ProtocolChecker::breaches, "; "));
  }

  Program program;
  MemoryConsole console;
  CheckedSoc soc;
};

std::string in_child(const std::function<std::string()>& job) {
  return run_in_child(job).value_or("the child failed");
}

void expect_on_every_core(const std::string& source, const std::string& expected,
                          const std::function<std::string(Rig&)>& job) {
  std::vector<CoreFactory> factories = {make_model_core, make_systemc_core};
  if (has_rtl) {
    factories.emplace_back(make_rtl_core);
    factories.emplace_back(
        [](auto& setup, auto& platform) { return make_lockstep(setup, platform, {}); });
  }
  for (size_t n = 0; n < factories.size(); ++n) {
    SocOptions options;
    options.make_core = factories[n];
    options.max_cycles = 100'000;
    const auto child = [&] {
      Rig rig(source, options);
      return job(rig);
    };
    EXPECT_EQ(in_child(child), expected) << "core " << n;
  }
}

TEST(Bus, AnInvalidatedGrantIsDropped) {
  for (const uint32_t base : {0x20000000U, 0x10010000U}) {
    const std::string source = fmt::format(R"(
        show(lbu, {0:#x})
        show(lbu, {0:#x})
        li $t0, 1
        sb $t0, {1:#x}
        show(lbu, {0:#x}))",
                                           base, base + 63);
    expect_on_every_core(source, "0x000000010x000000010x00000002", [&](Rig& rig) {
      Banks banks("banks");
      rig.soc.attach({base, 64}, banks.socket);
      return rig.run();
    });
  }
}

// How many of three loads reach a target that grants DMI in this way.
std::string transports_with(const std::function<void(tlm::tlm_dmi&)>& spoil_grant) {
  return in_child([&] {
    Rig rig("lui $s0, 0x2000\nlb $t0, 8($s0)\nlb $t0, 8($s0)\nlb $t0, 8($s0)", {});
    Banks banks("banks");
    banks.spoil_grant = spoil_grant;
    rig.soc.bus.attach({0x20000000, 64}, banks.socket);
    rig.soc.run();
    return std::to_string(banks.transports);
  });
}

TEST(Bus, AGrantIsUsedOnlyWithinItsRangeAndRights) {
  EXPECT_EQ(transports_with([](tlm::tlm_dmi&) {}), "1");
  EXPECT_EQ(transports_with([](tlm::tlm_dmi& dmi) { dmi.allow_write(); }), "3");
  EXPECT_EQ(transports_with([](tlm::tlm_dmi& dmi) { dmi.set_end_address(7); }), "3");
  EXPECT_EQ(transports_with([](tlm::tlm_dmi& dmi) { dmi.set_start_address(9); }), "3");
}

TEST(Bus, GrantsRefusalsAndInvalidationsAreClippedAndTranslated) {
  const std::string source =
      "lw $t0, 0xffff0000\nli $t0, 1\nsb $t0, 0x2000003f\nli $a0, 2\nli $v0, 32\nsyscall\nnop";
  const std::string expected =
      "20000000-2000000f 1; 20000010-20000017 1; 20000018-2000003f 7; 20000040-7fbfffff refused; "
      "10000000-103fffff refused; ffff0018-ffff0fff 0; invalid 20000000-2000003f; "
      "ffff0000-ffff0003 0; ffff0000-ffff0000 refused; ";
  expect_on_every_core(source, expected, [](Rig& rig) {
    Banks below("below"), above("above");
    below.banks[0][0x18] = 7;
    rig.soc.attach({0x20000000, 64}, below.socket);
    rig.soc.attach({0x20000010, 8}, above.socket);
    Initiator other("other");
    rig.soc.connect(other.socket);
    other.script = [&] {
      for (const uint32_t address :
           {0x20000004U, 0x20000014U, 0x20000020U, 0x30000000U, 0x10010000U, 0xffff0100U}) {
        other.ask_for_dmi(address, true);
      }
      sc_core::wait(1, sc_core::SC_MS);
      other.ask_for_dmi(0xffff0000, false);
      other.ask_for_dmi(0xffff0000, true);
    };
    const std::string output = rig.run();
    return output + other.log;
  });
}

TEST(Bus, ATargetInsideRamIsHonouredAndSoAreItsNeighbours) {
  const std::string source = R"(
      lui $s0, 0x1001
      li $t0, 0x44434241
      sw $t0, 0($s0)
      sw $t0, 8($s0)   # of which the target has the middle two bytes
      sw $t0, 12($s0)
      sh $t0, 16($s0)
      show(lw, 0x10010008)
      addiu $a0, $s0, 8
      li $v0, 4
      syscall
      show(lw, 0x10010000))";
  expect_on_every_core(source, "0x44434241ABCDABCDAB0x44434241 BC", [](Rig& rig) {
    Banks banks("banks");
    rig.soc.attach({0x10010009, 2}, banks.socket);
    const std::string output = rig.run();
    return fmt::format("{} {:c}{:c}", output, banks.banks[0][0], banks.banks[0][1]);
  });
}

TEST(Bus, ATargetOverTheProgramsDataIsLoadedWithIt) {
  EXPECT_EQ(in_child([] {
              const std::string source = ".data\n.word 5, 6, 7, 8, 9\n.text\nnop";
              const Program program = assembled(source);
              MemoryConsole console;
              Soc soc(program.image, {}, console);
              Banks banks("banks");
              soc.bus().attach({0x10010008, 8}, banks.socket);
              soc.run();
              return fmt::format("{} {}", banks.banks[0][4], soc.read_word(0x10010010));
            }),
            "8 9");
}

std::string run_with_dma(Rig& rig) {
  DmaEngine dma("dma");
  rig.soc.attach({0xffff0200, dma.size()}, dma.socket);
  rig.soc.connect(dma.memory);
  rig.soc.cpu.connect_interrupt(dma.interrupt, 0x2000);
  return rig.run();
}

TEST(Bus, DmaSeesTheCacheAndTheCacheSeesDma) {
  expect_on_every_core(read_file(source_path("examples/dma_engine.asm")), "5050", run_with_dma);
}

TEST(Bus, TheTimeResolutionChangesNothing) {
  const std::string sleep = "li $a0, 3\nli $v0, 32\nsyscall\nlw $t0, 0xffff0004\nshow(move, $t0)\n";
  const std::string source = sleep + read_file(source_path("examples/dma_engine.asm"));
  const auto at = [&](double count, sc_core::sc_time_unit unit) {
    return in_child([&] {
      sc_core::sc_set_time_resolution(count, unit);
      SocOptions options;
      options.devices.keys = {{2999, 'a'}};
      Rig rig(source, options);
      const std::string output = run_with_dma(rig);
      return fmt::format("{} {} {:.7f} {:.7f}", output, rig.soc.core().cycles(), rig.soc.seconds(),
                         sc_core::sc_time_stamp().to_seconds());
    });
  };
  const std::string usual = at(1, sc_core::SC_PS);
  const Words words = split(usual);
  ASSERT_EQ(words.size(), 4) << usual;
  EXPECT_EQ(words[0], "0x000000615050");
  EXPECT_NEAR(std::stod(words[2]), 0.003 + std::stod(words[1]) / 1e7, 1e-9);
  EXPECT_EQ(words[3], words[2]);
  EXPECT_EQ(at(1, sc_core::SC_FS), usual);
  EXPECT_EQ(at(1, sc_core::SC_NS), usual);
  EXPECT_EQ(at(100, sc_core::SC_NS), usual);
  EXPECT_THAT(at(1, sc_core::SC_US), testing::StartsWith(words[0]));  // coarser than a cycle
}

TEST(Bus, OtherInitiatorsGetTheStandardsResponses) {
  const std::string source = "li $t0, 7\nsw $t0, 0x10010000\nx: lw $t0, 0x10010004\nbeqz $t0, x";
  const std::string expected =
      "TLM_ADDRESS_ERROR_RESPONSE TLM_ADDRESS_ERROR_RESPONSE TLM_ADDRESS_ERROR_RESPONSE "
      "TLM_BURST_ERROR_RESPONSE TLM_BYTE_ENABLE_ERROR_RESPONSE TLM_OK_RESPONSE TLM_OK_RESPONSE "
      "read 7, 2 by debug, TLM_OK_RESPONSE";
  expect_on_every_core(source, expected, [](Rig& rig) {
    Initiator other("other");
    rig.soc.connect(other.socket);
    std::array<uint8_t, 4> bytes{};
    Payload p(&other);
    const auto send = [&](
                          uint32_t address, const std::function<void()>& change = [] {}) {
      prepare(p, address, bytes, false);
      p.set_byte_enable_ptr(nullptr);
      change();
      sc_time delay;
      other.socket->b_transport(p, delay);
      other.log += p.get_response_string() + " ";
    };
    other.script = [&] {
      p.acquire();
      p.set_byte_enable_length(4);
      sc_core::wait(20, sc_core::SC_US);
      send(0x30000000);
      send(0xffff0006);  // across two targets
      send(0, [&] { p.set_address(0x1'1001'0000); });
      send(0x10010000, [&] { p.set_streaming_width(2); });
      send(0x10010000, [&] { p.set_byte_enable_ptr(bytes.data()); });
      send(0x10010000, [&] { p.set_command(tlm::TLM_IGNORE_COMMAND); });
      send(0x10010000);
      other.log += fmt::format("read {}, ", bytes[0]);
      prepare(p, 0x103ffffe, std::span(bytes).subspan(1), false);
      other.log += fmt::format("{} by debug, ", other.socket->transport_dbg(p));

      prepare(p, 0x10010004, bytes, true);
      tlm::tlm_phase phase = tlm::BEGIN_REQ;
      sc_time delay;
      other.socket->nb_transport_fw(p, phase, delay);
      sc_core::wait(other.responded);
      other.log += p.get_response_string();
    };
    const std::string output = rig.run();
    return output + other.log + (rig.soc.core().halted() ? "" : ", and the program missed it");
  });
}

TEST(Bus, ATargetThatWaitsTakesTimeAndNoCycles) {
  const auto run = [](double microseconds, const CoreFactory& make_core = make_model_core) {
    return in_child([&] {
      SocOptions options;
      options.make_core = make_core;
      Rig rig("sw $zero, 0x20000000", options);
      Banks banks("banks");
      banks.after_transport = [&](Payload&) { sc_core::wait(microseconds, sc_core::SC_US); };
      rig.soc.attach({0x20000000, 64}, banks.socket);
      rig.soc.run();
      return fmt::format("{} {}", rig.soc.core().cycles(), rig.soc.time() / millisecond);
    });
  };
  EXPECT_EQ(run(5000), split(run(0))[0] + " 5");
  EXPECT_EQ(run(5000, make_systemc_core), run(5000));
}

TEST(Bus, OurOwnSocketsKeepTheBaseProtocol) {
  const std::string source = R"(
      .data
      text: .asciiz "text"
      .text
      lui $s0, 0xffff
      li $t0, '>'
      sw $t0, 12($s0)
      sb $t0, 16($s0)
      sdc1 $f0, 64($s0)
      lw $t1, 64($s0)
      lw $t1, 0($s0)
      lw $t1, 4($s0)
      la $a0, text
      li $v0, 4
      syscall
      lw $t1, 0($zero)
      .ktext 0x80000180
      nop)";
  expect_on_every_core(source, ">text", &Rig::run);
}

TEST(Bus, TheCheckerCatchesABadTarget) {
  EXPECT_EQ(in_child([] {
              SocOptions options;
              options.lenient_bus = true;
              Rig rig("lw $t0, 0x20000000", options);
              Banks banks("banks");
              banks.spoil_grant = [](tlm::tlm_dmi& dmi) { dmi.allow_write(); };
              banks.after_transport = [](Payload& p) {
                p.set_data_length(1);
                p.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
              };
              rig.soc.attach({0x20000000, 64}, banks.socket);
              return rig.run();
            }),
            "DMI is granted without the right that was asked for; no response is set; "
            "the initiator's attributes are changed");
}

using Examples = CommandTest;

TEST_F(Examples, TheDmaEngineCopies) {
  const std::string example = std::filesystem::path(mipsoc_path()).replace_filename("dma_engine");
  const ProcessResult result = dir.run({example, source_path("examples/dma_engine.asm")});
  EXPECT_THAT(result.output, testing::StartsWith("5050\n"));
  EXPECT_EQ(result.status, 0);
}

}  // namespace
}  // namespace mipsoc
