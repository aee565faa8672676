#include "run/simulation.h"

#include <cstring>
#include <utility>

#include "soc/machine/machine.h"
#include "soc/rtl_core.h"
#include "support/failure.h"

namespace mipsoc {

Simulation::Simulation(const Program& program, const Settings& settings, Console& console)
    : console_(console, settings.soc.input, settings.typed_input) {
  try {
    soc_ = make_hosted_machine(program.image, options_for(program, settings, console_), console_);
  } catch (const BeyondTheRtl& error) {
    throw UsageError(error.what());
  } catch (const RtlStuck& error) {
    throw Failure(status::difference, error.what());
  }
}

Simulation::~Simulation() = default;

void Simulation::listen(CycleListener& listener) {
  core().listen(listeners_.empty() ? listener : *this);
  listeners_.push_back(&listener);
}

void Simulation::on_cycle(const CycleRecord& record) {
  for (CycleListener* listener : listeners_) listener->on_cycle(record);
}

bool Simulation::wants_until(uint64_t cycle) const {
  return std::ranges::any_of(listeners_,
                             [&](auto* listener) { return listener->wants_until(cycle); });
}

// A run has one profile at most.
CycleCounter* Simulation::counter() const {
  for (const CycleListener* listener : listeners_) {
    if (CycleCounter* counter = listener->counter()) return counter;
  }
  return nullptr;
}

// A core records all of a piece or none, so the pieces are short where records are wanted.
RunResult Simulation::run() {
  constexpr uint64_t shortest = 1 << 13, longest = 1 << 24;
  while (!listeners_.empty()) {
    const uint64_t now = core().cycles();
    uint64_t piece = longest;
    while (piece > shortest && wants_until(now + piece)) piece /= 2;
    if (auto ending = soc_->run_until(now + piece)) return result(std::move(*ending));
    if (soc_->awaits_input()) break;
  }
  return result(soc_->run());
}

std::optional<Ending> Simulation::run_until(uint64_t last_cycle) {
  return soc_->run_until(last_cycle);
}

double Simulation::seconds() const { return soc_->seconds(); }

RunResult Simulation::result(Ending ending) const {
  return result_of(*soc_, std::move(ending), console_.warnings);
}

Core& Simulation::core() const { return soc_->core(); }

Panel& Simulation::panel() const { return soc_->panel(); }

std::vector<uint8_t> Simulation::read_memory(uint32_t address, size_t size) const {
  return soc_->read_memory(address, size);
}

uint32_t Simulation::read_word(uint32_t address) const { return soc_->read_word(address); }

std::vector<uint32_t> Simulation::read_words(uint32_t address, size_t count) const {
  std::vector<uint32_t> words(count);
  std::memcpy(words.data(), read_memory(address, 4 * count).data(), 4 * count);
  return words;
}

void Simulation::write_words(uint32_t address, std::vector<uint32_t> words) {
  soc_->write_memory(address, {reinterpret_cast<uint8_t*>(words.data()), 4 * words.size()});
}

}  // namespace mipsoc
