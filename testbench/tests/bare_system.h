// A core with just enough round it to run a program in the test's own process: RAM, two devices and
// syscalls that do little. It notes all that the core asks of it, and when.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "model/core.h"
#include "testbench/tests/assembled.h"

namespace mipsoc {

class BareSystem final : Platform, CycleListener {
 public:
  // Any access is answered from the first, and a load from the second can be peeked at.
  static constexpr uint32_t device = 0xffff0000, status_register = 0xffff8000;

  BareSystem(const Program& program, const MachineConfig& machine, const CoreFactory& make_core,
             const Breakpoints& breakpoints = {})
      : pages(program.image.data), map_(program.image.map) {
    CoreSetup setup{
        machine, program.image.text, program.image.start(), map_.exception_handler(), {}};
    setup.registers[reg::sp] = map_.sp;
    setup.registers[reg::gp] = map_.gp;
    setup.breakpoints = breakpoints;
    setup.isa = program.image.isa;
    core = make_core(setup, *this);
    core->listen(*this);
  }

  // Runs to the end, and returns every cycle's record.
  const std::vector<CycleRecord>& trace() {
    recording = true;
    while (!core->halted()) core->run(1000);
    return records;
  }

  std::unique_ptr<Core> core;
  std::map<uint32_t, Page> pages;
  std::vector<uint64_t> requests;
  std::vector<CycleRecord> records;
  bool recording = false;
  CycleCounter* counting = nullptr;  // while it is not

 private:
  RamRegion ram(uint32_t address, bool /*write*/) override {
    if (!map_.is_data(address) || address >= device) return {};
    const uint32_t base = address / page_size * page_size;
    return {base, page_size, pages[base].data()};
  }

  bool access_device(uint32_t address, std::span<uint8_t> bytes, bool write) override {
    requests.insert(requests.end(), {core->cycles(), address});
    for (uint8_t& byte : bytes) {
      if (!write) byte = static_cast<uint8_t>(core->cycles());
      requests.push_back(byte);
    }
    return address >= device;
  }

  bool peek_device(uint32_t address, std::span<uint8_t> bytes) override {
    std::ranges::fill(bytes, static_cast<uint8_t>(address));
    return address >= status_register;
  }

  // Now and then one has to wait for its input, or raises an exception.
  SyscallOutcome syscall(RegisterFile& registers) override {
    const uint32_t service = registers[reg::v0];
    requests.insert(requests.end(), {core->cycles(), service, registers[reg::a0]});
    ++syscalls_;
    if (service == 10) return {.halts = true};
    if (syscalls_ % 13 == 0) return {.waits = true};
    if (syscalls_ % 29 == 0) return {.exception = Exception::load_address, .bad_address = 3};
    registers[reg::a1] = syscalls_;
    return {};
  }

  void stale_read(uint32_t pc, Reg r) override { requests.insert(requests.end(), {pc, r}); }

  void on_cycle(const CycleRecord& record) override { records.push_back(record); }
  bool wants_until(uint64_t /*cycle*/) const override { return recording; }
  CycleCounter* counter() const override { return counting; }

  MemoryMap map_;
  uint32_t syscalls_ = 0;
};

}  // namespace mipsoc
