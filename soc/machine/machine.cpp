#include "soc/machine/machine.h"

#include <cstring>

#include "soc/machine/backtrace.h"
#include "soc/machine/program_arguments.h"

namespace mipsoc {

Machine::Machine(const Image& image, SocOptions options, Console& console,
                 CanvasFactory make_canvas)
    : image_(image),
      options_(std::move(options)),
      state_(options_.seed, image.map, options_.input),
      input_(console, state_.console, options_.on_input, options_.devices),
      host_files_(options_.allowed_dirs, console, options_.writing),
      panel_(options_.devices, image, state_, ram_, port_, console, input_, make_canvas),
      trap_unit_(options_, image, state_, port_, ram_, panel_, console, input_, files_),
      processor_(assemble_parts(), options_, state_, port_, trap_unit_, panel_) {
  panel_.processor = &processor_;
}

// Everything that must be there before the core is.
CoreSetup Machine::assemble_parts() {
  const MemoryMap& map = image_.map;
  load([this](uint32_t address, std::span<const uint8_t> bytes) { ram_.write(address, bytes); });

  Parts parts{state_, ram_, panel_, std::bind_front(&BusPort::snoop, &port_), nullptr};
  if (options_.self_modifying || image_.text_holds_data) {
    writable_text_.emplace(image_, ram_, options_.overflow_traps);
    parts.text_accessed = [this](uint32_t, std::span<uint8_t>, bool write) {
      if (write) writable_text_->note_change();
    };
  }
  port_.wires = wire_up(parts, map, options_.devices.bitmap);

  CoreSetup setup{
      options_.machine,        image_.text, options_.entry.value_or(image_.start()),
      map.exception_handler(), {},          writable_text_ ? &*writable_text_ : nullptr};
  setup.isa = image_.isa;
  if (!options_.overflow_traps) setup.text = wrapping_text_ = without_overflow(image_.text);
  setup.registers[reg::gp] = map.gp;
  const ArgumentBlock arguments(options_.arguments, image_);
  setup.registers[reg::sp] = arguments.sp;
  if (!options_.arguments.empty()) {
    setup.registers[reg::a0] = static_cast<uint32_t>(options_.arguments.size());
    setup.registers[reg::a1] = arguments.pointers;
  }
  for (const RegisterWrite& write : options_.registers) setup.registers[write.reg] = write.value;
  return setup;
}

void Machine::load(const std::function<void(uint32_t, std::span<const uint8_t>)>& store) const {
  for (const auto& [address, page] : image_.data) store(address, page);
  const ArgumentBlock arguments(options_.arguments, image_);
  store(arguments.sp, arguments.bytes);
}

std::optional<Ending> Machine::run_until(uint64_t last_cycle, Time last_time) {
  processor_.run_until(last_cycle, last_time);
  std::optional<Ending> result = ending();
  after_run(result.has_value());
  return result;
}

std::optional<Ending> Machine::ending() {
  const auto stopped = [this](Ending::Reason reason) {
    return Ending{reason, 0, core().halted() ? core().halt().pc : core().next_pc(), {}, {}};
  };
  const Halt halt = core().halt();
  if (processor_.told_to_stop()) return stopped(Ending::Reason::interrupted);
  if (halt.reason == Halt::Reason::running) {
    if (core().cycles() == options_.max_cycles) return stopped(Ending::Reason::max_cycles);
    if (processor_.out_of_time()) return stopped(Ending::Reason::max_time);
    return std::nullopt;
  }
  const uint32_t word =
      (writable_text_ ? writable_text_->fetch(halt.pc) : image_.word_at(halt.pc)).value_or(0);
  const RegisterFile registers = core().registers();
  Ending result =
      ended_in_syscall(halt, word) ? state_.ending : explain(halt, word, registers, image_);
  result.pc = halt.pc;
  // After a wild jump, the registers are no longer those of `halt.pc`.
  if (result.reason == Ending::Reason::fault && image_.program_headers &&
      halt.reason != Halt::Reason::no_instruction) {
    result.calls =
        backtrace(image_, halt.pc, registers, std::bind_front(&Machine::read_word, this));
  }
  return result;
}

std::vector<uint8_t> Machine::read_memory(uint32_t address, size_t size) {
  std::vector<uint8_t> bytes(size);
  for (std::span rest(bytes); !rest.empty();) {
    const size_t count = port_.decoder.find(address).reach(address, rest.size());
    port_.transfer(address, rest.first(count), false);
    address += static_cast<uint32_t>(count);
    rest = rest.subspan(count);
  }
  return bytes;
}

// By way of femtoseconds, so that it rounds as sc_time::to_seconds() does.
double Machine::seconds() const {
  return std::min(static_cast<double>(processor_.local_time()) * 1000 * 1e-15,
                  static_cast<double>(options_.max_time_ms) / 1000);
}

uint32_t Machine::read_word(uint32_t address) {
  uint32_t word = 0;
  std::memcpy(&word, read_memory(address, sizeof word).data(), sizeof word);
  return word;
}

}  // namespace mipsoc
