// Drives the ports of rtl/mipsoc_core.sv.
#include "soc/rtl_core.h"

#include <Vcore.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "model/isa/instruction_table.h"
#include "model/machine_options.h"
#include "soc/rtl_config.h"
#include "soc/rtl_memory.h"
#include "soc/rtl_record.h"
#include "soc/rtl_snapshot.h"

// rtl/CMakeLists.txt says what the copies of the core are for.
#if !MIPSOC_RTL_QUICK
#include <Vcore___024root.h>
#include <Vtraced.h>

#include "soc/rtl_dump.h"
#endif
#if MIPSOC_RTL_DEFAULT_COPY
#include <Vdefault.h>
#include <Vdefault___024root.h>
#endif

namespace mipsoc {
namespace {

// In clocks. Reset takes up to 65536, and the largest blocks of all three caches 180224.
constexpr uint32_t longest_wait = 200'000;

void check_limits(const CacheGeometry& cache, std::string_view option, uint32_t largest) {
  if (cache.size <= largest && cache.ways <= rtl_max_ways) return;
  throw BeyondTheRtl(
      fmt::format("--{} {}:{}:{} is beyond the RTL core, where it has at most {}K and {} ways",
                  option, cache.size, cache.ways, cache.block, largest / 1024, rtl_max_ways));
}

void check_overlapped(uint32_t latency, std::string_view unit) {
  if (latency <= rtl_max_overlapped_latency) return;
  throw BeyondTheRtl(fmt::format(
      "--{}-latency {} is beyond the RTL core, whose overlapped units take at most {} cycles", unit,
      latency, rtl_max_overlapped_latency));
}

// Every flip-flop and array powers up as ones, so the core works only if its reset does.
struct PowerUp : VerilatedContext {
  PowerUp() {
    randReset(1);
    traceEverOn(true);
    threads(1);  // or Verilator starts idle workers, which do not survive a fork
  }
};

struct NoDump {};

template <class Top, class Dump = NoDump>
class VerilatedCore final : public RtlCore {
 public:
  VerilatedCore(const CoreSetup& setup, Platform& platform)
      : platform_(platform), text_(setup.text), breakpoints_(setup.breakpoints) {
    if (setup.live_text != nullptr) throw BeyondTheRtl("the RTL core runs no self-modifying code");
    check_rtl_limits(setup.machine);

    configure(top_, setup);
    top_.check_i = top_.trace_i = top_.trace_requests_i = 0;
    top_.irq_i = top_.hold_i = top_.side_request_i = top_.register_write_i = 0;
    top_.clk_i = top_.rst_ni = 0;
    top_.eval();
    clock();
    top_.rst_ni = 1;
    for (uint32_t waited = 0; top_.ready_o == 0; ++waited) {
      if (waited > longest_wait) throw RtlStuck("the RTL core never comes out of reset");
      serve_fetch();
      clock();
    }
    write_registers(setup.registers);
  }

#if MIPSOC_RTL_COVERAGE
  ~VerilatedCore() override {
    context_.coveragep()->write(fmt::format("coverage-{}.dat", getpid()).c_str());
  }

  std::any save() const override { throw std::logic_error("a coverage build has no snapshots"); }
  void restore(const std::any& /*saved*/) override { save(); }
#else
  std::any save() const override { return Saved{save_verilated(top_), wait_clocks_}; }

  void restore(const std::any& saved) override {
    const auto& state = std::any_cast<const Saved&>(saved);
    restore_verilated(top_, state.signals);
    top_.trace_i = code(listener_ != nullptr);
    wait_clocks_ = state.wait_clocks;
  }
#endif

  void forget_ram() override { ram_.forget(); }

  void listen(CycleListener& listener) override {
    listener_ = &listener;
    top_.trace_i = 1;
  }

  void set_interrupt_lines(uint32_t lines) override {
    top_.irq_i = static_cast<uint8_t>(lines >> 8);
    held_clock();
  }

  void run(uint64_t cycles) override {
    bool used_platform = false;
    uint32_t waited = 0;
    while (cycles > 0 && top_.halt_o == 0) {
      if ((top_.device_request_o | top_.syscall_request_o | top_.stale_o) != 0) [[unlikely]] {
        used_platform |= serve_platform();
        if (std::exchange(syscall_waits_, false)) return;
      }
      serve_fetch();
      serve_data();
      const uint64_t before = top_.cycles_o;
      clock();
      if (top_.cycles_o == before) {
        ++wait_clocks_;
        if (++waited > longest_wait) throw RtlStuck("the RTL core never ends its cycle");
        continue;
      }
      waited = 0;
      if (listener_ != nullptr) report_cycle();
      cycles = used_platform || breakpoints_.contains(next_pc()) ? 0 : cycles - 1;
    }
  }

  void snoop(uint32_t address, std::span<uint8_t> bytes, bool write) override {
    top_.side_request_i = 1;
    while (!bytes.empty()) {
      const uint32_t lane = address % 4;
      const auto size = static_cast<uint32_t>(std::min<size_t>(4 - lane, bytes.size()));
      uint32_t word = 0;
      std::memcpy(&word, bytes.data(), size);
      top_.side_address_i = address;
      top_.side_write_data_i = word << 8 * lane;
      top_.side_write_lanes_i = static_cast<uint8_t>(write ? ((1U << size) - 1) << lane : 0);
      held_clock();
      word = top_.side_read_data_o >> 8 * lane;
      if (!write && top_.side_newer_o != 0) std::memcpy(bytes.data(), &word, size);
      address += size;
      bytes = bytes.subspan(size);
    }
    top_.side_request_i = 0;
  }

  uint64_t cycles() const override { return top_.cycles_o; }
  uint64_t wait_clocks() const override { return wait_clocks_; }
  uint32_t next_pc() const override { return top_.oldest_pc_o; }
  void record_requests() override { top_.trace_requests_i = 1; }
  uint32_t requests() const override { return top_.trace_requests_o; }
  void check_assertions() override { top_.check_i = 1; }
  std::string failed_assertion() const override {
    if (top_.failed_assertion_o[0] == 0) return {};
    return VL_CVT_PACK_STR_NW(sizeof top_.failed_assertion_o / sizeof(EData),
                              top_.failed_assertion_o);
  }
  Cp0 cp0() const override {
    return {top_.bad_vaddr_o, top_.status_o, top_.cause_o,
            top_.epc_o,       {top_.fcsr_o}, top_.mars_i != 0 ? Isa::mars : Isa::mips32r2};
  }

  Halt halt() const override {
    if (top_.halt_o == 0) return {};
    return {Halt::Reason{top_.halt_o}, Exception{top_.halt_exception_o}, top_.halt_pc_o,
            top_.halt_detail_o};
  }

  RegisterFile registers() const override {
    RegisterFile registers;
    for (Reg r = 0; r < reg::count; ++r) registers[r] = top_.registers_o[r];
    return registers;
  }

  Statistics statistics() const override { return unpack_statistics(top_); }

  std::function<void()> start_dump(RtlDumpTarget target) {
    dump_ = std::make_unique<Dump>(top_, std::move(target));
    top_.clk_i = 1;
    dump_->sample(1, true);
    return [this] { std::exchange(dump_, nullptr)->finish(); };
  }

 private:
  struct ServedSyscall {
    uint32_t service;
    std::vector<RegisterWrite> writes;
  };

  struct Saved {
    std::vector<uint8_t> signals;
    uint64_t wait_clocks;
  };

  void clock() const {
    if constexpr (!std::is_same_v<Dump, NoDump>) {
      for (const bool high : {false, true}) {
        top_.clk_i = code(high);
        top_.eval();
        if (dump_) dump_->sample(top_.cycles_o + 1, high);
      }
    } else {
      rising_edge();
    }
  }

  // Nothing in the core uses the falling edge. Where Verilator's memory of the clock is within
  // reach, it is only told that there was one, which spares an evaluation.
  void rising_edge() const {
    top_.clk_i = 1;
    top_.eval();
    [](auto& top) {
      if constexpr (requires { top.rootp->__Vtrigrprev__TOP__clk_i; }) {
        top.rootp->__Vtrigrprev__TOP__clk_i = 0;
      } else {
        top.clk_i = 0;
        top.eval();
      }
    }(top_);
  }

  void held_clock() const {
    top_.hold_i = 1;
    clock();
    top_.hold_i = 0;
  }

  void serve_fetch() {
    const uint32_t* word = text_.find(top_.imem_address_o);
    top_.imem_present_i = code(word != nullptr);
    top_.imem_data_i = word != nullptr ? *word : 0;
  }

  void serve_data() {
    if (top_.dmem_write_lanes_o != 0) {
      ram_.write(top_.dmem_write_address_o, top_.dmem_write_data_o, top_.dmem_write_lanes_o);
    }
    if (top_.dmem_read_o != 0) {
      top_.dmem_is_ram_i = code(ram_.read(top_.dmem_read_address_o, top_.dmem_read_data_i));
    }
  }

  // Returns true if the run must end with this cycle.
  [[gnu::noinline]] bool serve_platform() {
    for (unsigned n = 0; n < 3; ++n) {
      if ((top_.stale_o >> n & 1) == 0) continue;
      platform_.stale_read(top_.oldest_pc_o, code(top_.stale_operands_o >> 8 * n & 0x7f));
    }
    if (top_.device_request_o != 0) serve_device();
    if (top_.syscall_request_o != 0) serve_syscall();
    return (top_.device_request_o | top_.syscall_request_o) != 0;
  }

  void serve_device() {
    const bool write = top_.device_write_o != 0;
    auto bytes = std::bit_cast<std::array<uint8_t, 8>>(write ? top_.device_write_data_o : 0);
    const auto from_first = std::span(bytes).subspan(top_.device_address_o % 4);
    const auto lanes = from_first.first(std::min<size_t>(top_.device_size_o, from_first.size()));
    top_.device_error_i = code(!platform_.access_device(top_.device_address_o, lanes, write));
    top_.device_read_data_i = std::bit_cast<uint64_t>(bytes);
  }

  void serve_syscall() {
    RegisterFile after = registers();
    const uint32_t service = after[reg::v0];
    const SyscallOutcome outcome = platform_.syscall(after);
    syscall_waits_ = outcome.waits;
    top_.syscall_exits_i = code(outcome.halts);
    top_.syscall_exception_i = code(outcome.exception);
    top_.syscall_bad_address_i = outcome.bad_address;
    std::vector<RegisterWrite> writes = write_registers(after);
    if (listener_ != nullptr && !outcome.waits) served_ = {service, std::move(writes)};
  }

  // Returns those that changed.
  std::vector<RegisterWrite> write_registers(const RegisterFile& registers) {
    std::vector<RegisterWrite> writes;
    top_.register_write_i = 1;
    for (Reg r = 0; r < reg::count; ++r) {
      const RegisterWrite write{r, r == reg::zero ? 0 : registers[r]};
      if (write.value == top_.registers_o[r]) continue;
      top_.register_number_i = write.reg;
      top_.register_data_i = write.value;
      held_clock();
      writes.push_back(write);
    }
    top_.register_write_i = 0;
    return writes;
  }

  // identify() would take as long as the rest of a cycle.
  static bool is_ctc1(uint32_t word) {
    return word >> 21 == instruction_table[op("ctc1")].opcode >> 21;
  }

  void report_cycle() {
    unpack_record(top_, record_);
    record_.syscall.reset();
    if (record_.retired && is_ctc1(record_.stages[stage_wb].word))
      record_.add_conditions(registers());
    if (served_) [[unlikely]] {
      record_.syscall = served_->service;
      record_.writes.insert(record_.writes.end(), served_->writes.begin(), served_->writes.end());
      served_.reset();
    }
    listener_->on_cycle(record_);
  }

  PowerUp context_;
  mutable Top top_{&context_};  // Verilator saves only what is not const
  std::unique_ptr<Dump> dump_;
  Platform& platform_;
  TextPort text_;
  Breakpoints breakpoints_;

  RamPort ram_{platform_};
  CycleListener* listener_ = nullptr;
  CycleRecord record_;
  std::optional<ServedSyscall> served_;  // in this cycle
  bool syscall_waits_ = false;
  uint64_t wait_clocks_ = 0;
};

}  // namespace

void check_rtl_limits(const MachineConfig& machine) {
  check_limits(machine.icache, "icache", rtl_max_cache_size);
  check_limits(machine.dcache, "dcache", rtl_max_cache_size);
  check_limits(machine.l2, "l2", rtl_max_l2_size);
  if (machine.units == Units::blocking) return;
  check_overlapped(machine.mul_latency, "mul");
  check_overlapped(machine.div_latency, "div");
  check_overlapped(machine.fadd_latency, "fadd");
  check_overlapped(machine.fmul_latency, "fmul");
  check_overlapped(machine.fdiv_latency, "fdiv");
}

std::unique_ptr<RtlCore> make_rtl_core(const CoreSetup& setup, Platform& platform) {
#if MIPSOC_RTL_DEFAULT_COPY
  if (to_flags(setup.machine).empty()) {
    return std::make_unique<VerilatedCore<Vdefault>>(setup, platform);
  }
#endif
  return std::make_unique<VerilatedCore<Vcore>>(setup, platform);
}

#if MIPSOC_RTL_QUICK
std::unique_ptr<RtlCore> make_dumping_rtl_core(const CoreSetup& /*setup*/, Platform& /*platform*/) {
  throw BeyondTheRtl("--rtl-vcd needs a build without MIPSOC_RTL_QUICK");
}

std::function<void()> start_rtl_dump(Core& /*core*/, RtlDumpTarget /*target*/) { return {}; }
#else
std::unique_ptr<RtlCore> make_dumping_rtl_core(const CoreSetup& setup, Platform& platform) {
  return std::make_unique<VerilatedCore<Vtraced, RtlDump>>(setup, platform);
}

std::function<void()> start_rtl_dump(Core& core, RtlDumpTarget target) {
  return dynamic_cast<VerilatedCore<Vtraced, RtlDump>&>(core).start_dump(std::move(target));
}
#endif

}  // namespace mipsoc
