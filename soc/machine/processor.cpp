#include "soc/machine/processor.h"

#include <utility>

namespace mipsoc {

Processor::Processor(CoreSetup setup, const SocOptions& options, MachineState& state, BusPort& port,
                     TrapUnit& trap_unit, FrontPanel& panel)
    : options_(options), state_(state), port_(port), trap_unit_(trap_unit), panel_(panel) {
  if (options.measure) {
    state.measure.emplace(options.measure->first, options.measure->second, setup.exception_handler);
    setup.breakpoints = state.measure->breakpoints();
  }
  for (const Wire& wire : port.wires) {
    if (wire.peripheral != nullptr) devices_.push_back({wire.peripheral, wire.cause_bit});
  }
  setup.clock_hz = options.clock_hz;
  setup.wait_for_cycle = [this] { port_.host->wait_until(local_time()); };
  core_ = options.make_core(setup, *this);
  port.core = core_.get();
}

void Processor::run_until(uint64_t last_cycle, Time last_time) {
  last_cycle_ = std::max(core_->cycles(), std::min(last_cycle, options_.max_cycles));
  last_time_ = last_time;
  start_afresh();
  port_.host->run_processor();
}

void Processor::run_ahead() {
  while (!core_->halted() && !awaits_input_) {
    uint64_t cycles = catch_up();
    cycles = std::min({cycles, check_alarms(), last_cycle_ - core_->cycles(), options_.quantum});
    if (cycles == 0 || told_to_stop()) return;

    uint32_t pending = port_.host->interrupt_lines();
    for (const Device& device : devices_) pending |= device.peripheral->requests * device.cause_bit;
    if (std::exchange(state_.interrupt_lines, pending) != pending) {
      core_->set_interrupt_lines(pending);
    }
    if (pending == 0) {
      run_core(cycles);
    } else {
      step_towards_interrupt(pending);
    }
  }
}

// Handles the events that are due, ours and the host's, in their order. Returns how many cycles may
// run before there is another.
uint64_t Processor::catch_up() {
  const Time until = bounded_time();
  Time next = never;
  for (;;) {
    const Time ours = next_own_event(), theirs = port_.host->next_event();
    next = std::min(ours, theirs);
    if (next > until || told_to_stop()) break;
    event_time_ = next;
    port_.host->wait_until(next);
    if (ours < theirs) handle_own_events(next);
    event_time_ = never;
  }
  next = std::min(next, last_time_);
  if (next <= until) return 0;
  // A cycle that starts before the event may end after it.
  const uint64_t allowed = cycles_before(max_time_);
  return next > max_time_ ? allowed : std::min(cycles_before(next - 1) + 1, allowed);
}

Time Processor::next_own_event() const {
  Time next = panel_.next_event();
  for (const Device& device : devices_) next = std::min(next, device.peripheral->wakes_at);
  return next;
}

void Processor::handle_own_events(Time time) {
  for (const Device& device : devices_) {
    if (device.peripheral->wakes_at != time) continue;
    device.peripheral->wakes_at = never;
    device.peripheral->on_time(panel_);
  }
  panel_.handle_events(time);
}

// Rings those that are due. Returns how many cycles may run before another can be.
uint64_t Processor::check_alarms() {
  uint64_t cycles = UINT64_MAX;
  for (const Device& device : devices_) {
    Alarm& alarm = device.peripheral->alarm;
    if (alarm.state == Alarm::State::off) continue;
    const uint64_t retired = core_->statistics().instructions;
    if (alarm.state == Alarm::State::armed && alarm.count <= retired) {
      alarm = {};
      device.peripheral->on_alarm(panel_);
    }
    if (alarm.state == Alarm::State::asked) alarm = {Alarm::State::armed, retired + alarm.count};
    if (alarm.state == Alarm::State::armed) cycles = std::min(cycles, alarm.count - retired);
  }
  return cycles;
}

void Processor::run_core(uint64_t cycles) {
  if (options_.observer != nullptr)
    options_.observer->on_resume(core_->next_pc(), state_.measure ? &*state_.measure : nullptr);
  if (state_.measure) return state_.measure->run(*core_, cycles);
  core_->run(cycles);
}

// One cycle. If the core takes an interrupt in it, the requests that it answers are lowered.
void Processor::step_towards_interrupt(uint32_t pending) {
  const bool enabled = core_->cp0().interrupts_enabled();
  const uint64_t retired = enabled ? core_->statistics().instructions : 0;
  run_core(1);
  const Cp0 cp0 = core_->cp0();
  // An mtc0 can change CP0 in the same way, but it retires.
  const bool taken = enabled && in_handler() && cp0.exception() == Exception::interrupt &&
                     core_->statistics().instructions == retired;
  if (!taken) return;
  const uint32_t answered = pending & cp0.cause;
  for (const Device& device : devices_)
    device.peripheral->requests &= ~(answered / std::max(device.cause_bit, 1U));
  port_.host->lower_interrupts(answered);
}

// How many more cycles end at or before `time`.
uint64_t Processor::cycles_before(Time time) const {
  const uint64_t total = time < state_.slept ? 0 : clock_.cycles_in(time - state_.slept);
  return total - std::min(total, core_->cycles());
}

bool Processor::access_device(uint32_t address, std::span<uint8_t> bytes, bool write) {
  if (options_.observer != nullptr) options_.observer->on_device_access(address);
  return port_.access_device(address, bytes, write) || options_.lenient_bus;
}

bool Processor::peek_device(uint32_t address, std::span<uint8_t> bytes) {
  if (options_.observer == nullptr) return port_.peek_device(address, bytes);
  const bool answered = port_.peek_device(address, bytes);
  if (answered) options_.observer->on_device_access(address);
  return answered;
}

SyscallOutcome Processor::syscall(RegisterFile& registers) {
  const uint32_t number = registers[reg::v0];
  const uint64_t transferred = port_.transferred();
  const TrapUnit::Answer answer = trap_unit_.serve(registers, local_time());
  awaits_input_ = answer.outcome.waits;
  if (options_.observer != nullptr && !awaits_input_)
    options_.observer->on_syscall(number, port_.transferred() - transferred);
  if (answer.sleep_ms != 0) {
    state_.slept += answer.sleep_ms * millisecond;
    state_.wakes_at = local_time();
    ++state_.sleeps;
  }
  return answer.outcome;
}

}  // namespace mipsoc
