#include "app/workbench/history.h"

#include <algorithm>
#include <chrono>

#include "app/workbench/checkpoint.h"

namespace mipsoc {
namespace {

constexpr size_t most_checkpoints = 48;
constexpr std::chrono::milliseconds longest_call(100);

}  // namespace

History::History(const Program& program, const Settings& settings)
    : journal_(settings.soc.allowed_dirs) {
  Channel first = start_checkpoint(program, settings);
  if (const auto error = first.receive<std::string>(); !error.empty())
    throw std::runtime_error(error);
  checkpoints_.emplace(0, Parked{std::move(first), {}});
}

Advance History::go_to(uint64_t cycle) {
  now_ = std::prev(checkpoints_.upper_bound(cycle))->first;
  Order order;
  order.last_cycle = cycle;
  return run(order, {});
}

Advance History::run(const Order& order, const std::string& breakpoints) {
  const auto deadline = std::chrono::steady_clock::now() + longest_call;
  while (now_ != order.last_cycle && !position().ended) {
    if (std::optional<Advance> stop = advance(order, breakpoints)) return *stop;
    const bool time_is_up = position().ahead_of_time || std::chrono::steady_clock::now() > deadline;
    if (time_is_up && now_ != order.last_cycle && !position().ended)
      return {Advance::under_way, {}};
  }
  return {};
}

// To a new checkpoint. Returns why, if the run cannot go on from there.
std::optional<Advance> History::advance(const Order& order, const std::string& breakpoints) {
  Channel child = [&] {
    auto [ours, theirs] = Channel::make_pair();
    checkpoints_.at(now_).channel.send(Request::advance);
    checkpoints_.at(now_).channel.send_channel(theirs);
    return std::move(ours);
  }();
  child.send(order);
  child.send(breakpoints);
  const auto& keys = journal_.keys;
  child.send(std::vector(std::ranges::lower_bound(keys, now_, {}, &KeyAtCycle::cycle), keys.end()));

  for (;;) {
    const auto message = child.receive<Message>();
    const auto bytes = child.receive<std::string>();
    if (message.kind == Message::parked) break;
    if (message.kind == Message::stopped || message.kind == Message::starved) {
      while (go_to(message.cycle).state == Advance::under_way) {
      }
      return Advance{message.kind == Message::starved ? Advance::starved : Advance::arrived, bytes};
    }
    const auto [number, text] = journal_.answer(message, bytes);
    child.send(number);
    child.send(text);
  }
  const auto reached = child.receive<Position>();
  now_ = reached.cycle;
  checkpoints_.insert_or_assign(now_, Parked{std::move(child), reached});
  thin_out();
  if (reached.ended) journal_.close_files();
  return std::nullopt;
}

// Keeps them dense near the present and sparse far from it: the one to go leaves the smallest gap
// for its distance.
void History::thin_out() {
  if (checkpoints_.size() <= most_checkpoints) return;
  auto victim = checkpoints_.end();
  double least = std::numeric_limits<double>::infinity();
  for (auto at = std::next(checkpoints_.begin()); std::next(at) != checkpoints_.end(); ++at) {
    if (at->first == now_) continue;
    const auto gap = static_cast<double>(std::next(at)->first - std::prev(at)->first);
    const double loss =
        gap / static_cast<double>(std::max(at->first, now_) - std::min(at->first, now_) + 100'000);
    if (loss >= least) continue;
    least = loss;
    victim = at;
  }
  checkpoints_.erase(victim);
}

void History::press(char key) {
  if (journal_.uses_files_from(now_)) {
    throw std::runtime_error(
        "A key here would change a stretch in which the program has already used files. Run past "
        "it, or restart.");
  }
  checkpoints_.erase(checkpoints_.upper_bound(now_), checkpoints_.end());
  std::erase_if(journal_.keys, [this](const KeyAtCycle& later) { return later.cycle > now_; });
  journal_.keys.push_back({now_, key});
}

std::string History::ask(Request request, const Question& question) const {
  const Channel& checkpoint = checkpoints_.at(now_).channel;
  checkpoint.send(request);
  if (request != Request::screen) checkpoint.send(question);
  return checkpoint.receive<std::string>();
}

}  // namespace mipsoc
