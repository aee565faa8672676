#include "cosim/lockstep.h"

#include <fmt/format.h>

#include <algorithm>

#include "cosim/dice.h"
#include "cosim/platform_echo.h"
#include "cosim/record_fields.h"
#include "soc/rtl_core.h"

namespace mipsoc {
namespace {

constexpr size_t remembered_cycles = 256;

std::string text_of(const Halt& halt) {
  constexpr std::array reasons = {"running", "exit", "no instruction", "main returned",
                                  "exception"};
  if (halt.reason == Halt::Reason::running) return reasons[0];
  return fmt::format("{} (code {}, pc {:#x}, detail {:#x})",
                     reasons.at(static_cast<size_t>(halt.reason)), static_cast<int>(halt.exception),
                     halt.pc, halt.detail);
}

std::string text_of(const Cp0& cp0) {
  return fmt::format("BadVAddr {:#x}, Status {:#x}, Cause {:#x}, EPC {:#x}, FCSR {:#x}",
                     cp0.bad_vaddr, cp0.status, cp0.cause, cp0.epc, cp0.fcsr.bits);
}

std::string text_of(uint32_t value) { return fmt::format("{:#x}", value); }

class Checker final : public Lockstep, CycleListener {
 public:
  Checker(const CoreSetup& setup, Platform& platform, const LockstepOptions& options)
      : echo_(platform, found_),
        rtl_(make_rtl_core(setup, echo_.follower())),
        model_(options.make_model(setup, echo_.leader())),
        breakpoints_(setup.breakpoints),
        coincidences_(options.coincidences) {
    model_->listen(*this);
    rtl_->listen(rtl_latest_);
    rtl_->check_assertions();
    if (coincidences_ != nullptr) rtl_->record_requests();
    if (options.noise) {
      noise_.emplace(*options.noise);
      calm_ = noise_->pick({10U, 60U, 400U});
      next_noise_ = noise_->below(calm_);
    }
  }

  void forget_ram() override {
    model_->forget_ram();
    rtl_->forget_ram();
  }

  std::any save() const override { throw std::logic_error("lockstep has no snapshots"); }
  void restore(const std::any& /*saved*/) override { save(); }

  void listen(CycleListener& listener) override { listener_ = &listener; }

  void set_interrupt_lines(uint32_t lines) override {
    lines_ = lines;
    model_->set_interrupt_lines(lines_ | noisy_lines_);
    rtl_->set_interrupt_lines(lines_ | noisy_lines_);
  }

  void run(uint64_t cycles) override {
    used_platform_ = false;
    while (cycles > 0 && !used_platform_ && !halted()) {
      const uint64_t start = model_->cycles();
      if (start == next_noise_) make_noise();
      model_->run(std::min(cycles, next_noise_ - start));
      cycles -= model_->cycles() - start;
      if (breakpoints_.contains(next_pc())) break;
    }
    if (halted()) expect_same("halt", model_->halt(), rtl_->halt());
    throw_if_different();
  }

  void snoop(uint32_t address, std::span<uint8_t> bytes, bool write) override {
    model_->snoop(address, bytes, write);
    scratch_.assign(bytes.begin(), bytes.end());
    RamRegion page;
    for (uint32_t n = 0; n < bytes.size(); ++n) {
      if (page.at(address + n) == nullptr) page = echo_.mirror().copy(address + n);
      uint8_t* const copy = page.at(address + n);
      if (copy == nullptr) continue;
      if (write) *copy = bytes[n];
      scratch_[n] = *copy;
    }
    rtl_->snoop(address, scratch_, write);
    const auto [model, rtl] = std::ranges::mismatch(bytes, scratch_);
    if (model == bytes.end() || !found_.empty()) return;
    found_.push_back({fmt::format("byte at {:#010x}", address + (model - bytes.begin())),
                      text_of(*model), text_of(*rtl)});
  }

  void compare_state() override {
    compare(model_->registers(), rtl_->registers(), found_);
    expect_same("CP0", model_->cp0(), rtl_->cp0());
    std::ranges::copy(compare_fields(model_->statistics(), rtl_->statistics()),
                      std::back_inserter(found_));
    expect_same("halt", model_->halt(), rtl_->halt());
    if (!halted()) expect_same("next pc", model_->next_pc(), rtl_->next_pc());
    // Where the RTL's RAM is behind, its cache must make up for it.
    echo_.mirror().for_each_unequal_page(
        [this](uint32_t address, std::span<uint8_t> page) { snoop(address, page, false); });
    throw_if_different();
  }

  uint64_t cycles() const override { return model_->cycles(); }
  Halt halt() const override { return model_->halt(); }
  RegisterFile registers() const override { return model_->registers(); }
  Cp0 cp0() const override { return model_->cp0(); }
  Statistics statistics() const override { return model_->statistics(); }
  uint32_t next_pc() const override { return model_->next_pc(); }

 private:
  struct Latest final : CycleListener {
    void on_cycle(const CycleRecord& cycle) override { record = &cycle; }
    const CycleRecord* record = nullptr;
  };

  // The model has finished a cycle.
  void on_cycle(const CycleRecord& record) override {
    history_[record.cycle % remembered_cycles] = record;
    recorded_ = record.cycle;
    rtl_latest_.record = nullptr;
    try {
      rtl_->run(1);
      if (rtl_latest_.record == nullptr) expect_same("halt", Halt{}, rtl_->halt());
    } catch (const RtlStuck& stuck) {
      found_.push_back({"cycle", "ends", stuck.what()});
    }
    used_platform_ |= echo_.end_cycle();
    if (rtl_latest_.record != nullptr && *rtl_latest_.record != record) [[unlikely]] {
      const std::vector<Disagreement> signals = compare(record, *rtl_latest_.record);
      found_.insert(found_.end(), signals.begin(), signals.end());
    }
    throw_if_different();
    if (coincidences_ != nullptr) coincidences_->add(rtl_->requests());
    if (listener_ != nullptr) listener_->on_cycle(record);
  }

  // Interrupt lines go up for a few cycles, or the side port goes for the latest load or store,
  // which may be in the middle of a miss.
  void make_noise() {
    Dice& dice = noise_.value();
    noisy_lines_ = noisy_lines_ == 0 && dice.one_in(2) ? dice.between(1, 255) << 8 : 0;
    set_interrupt_lines(lines_);
    next_noise_ += 1 + dice.below(noisy_lines_ != 0 ? 8 : calm_);

    const MemoryAccess& access = history_[(recorded_ - dice.below(16)) % remembered_cycles].memory;
    const uint32_t address = access.address + dice.below(8);
    uint8_t* const byte = echo_.mirror().original(address, true).at(address);
    if (access.size == 0 || byte == nullptr) return;
    const bool write = access.write && dice.one_in(2);
    if (write) *byte ^= 1;
    snoop(address, {byte, 1}, write);
  }

  template <class T>
  void expect_same(const char* signal, const T& model, const T& rtl) {
    if (model != rtl) found_.push_back({signal, text_of(model), text_of(rtl)});
  }

  void throw_if_different() const {
    if (!found_.empty() || !rtl_->failed_assertion().empty()) [[unlikely]]
      throw difference();
  }

  [[gnu::noinline]] Difference difference() const {
    Difference difference;
    difference.cycle = recorded_;
    difference.signals = found_;
    difference.assertion = rtl_->failed_assertion();
    const uint64_t first = recorded_ - std::min<uint64_t>(recorded_, remembered_cycles) + 1;
    for (uint64_t cycle = first; cycle <= recorded_; ++cycle) {
      difference.model.push_back(history_[cycle % remembered_cycles]);
    }
    difference.rtl = difference.model;
    if (recorded_ > 0) {
      difference.rtl.back() = rtl_latest_.record != nullptr ? *rtl_latest_.record : CycleRecord{};
      difference.rtl.back().cycle = recorded_;
    }
    return difference;
  }

  std::vector<Disagreement> found_;
  PlatformEcho echo_;
  std::unique_ptr<RtlCore> rtl_;
  std::unique_ptr<Core> model_;
  Breakpoints breakpoints_;
  std::vector<uint8_t> scratch_;

  Latest rtl_latest_;
  std::array<CycleRecord, remembered_cycles> history_;
  uint64_t recorded_ = 0;
  bool used_platform_ = false;
  CycleListener* listener_ = nullptr;
  Coincidences* coincidences_;

  uint32_t lines_ = 0;
  std::optional<Dice> noise_;
  uint32_t calm_ = 0;  // the longest pause in the noise
  uint32_t noisy_lines_ = 0;
  uint64_t next_noise_ = UINT64_MAX;
};

}  // namespace

std::unique_ptr<Lockstep> make_lockstep(const CoreSetup& setup, Platform& platform,
                                        const LockstepOptions& options) {
  return std::make_unique<Checker>(setup, platform, options);
}

}  // namespace mipsoc
