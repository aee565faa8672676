#include "app/workbench/journal.h"

#include <system_error>
#include <utility>

namespace mipsoc {

std::pair<int64_t, std::string> Journal::answer(const Message& message, const std::string& bytes) {
  if (message.kind == Message::input) {  // a line at a time, however far ahead it was typed
    const size_t end = std::min(input.find('\n', message.index), input.size() - 1) + 1;
    return {input_is_over ? input_ended : input_to_come,
            input.substr(message.index, end - message.index)};
  }
  if (message.index == calls_.size()) {
    if (kept_bytes_ > most_kept_bytes) {
      throw std::runtime_error(
          "The history of file syscalls is full, at 256 MB. 'mipsoc run' keeps none.");
    }
    calls_.push_back(make_call(message, bytes));
    kept_bytes_ += sizeof calls_.back() + calls_.back().second.capacity();
    last_call_cycle_ = message.cycle;
  }
  return calls_.at(message.index);
}

std::pair<int64_t, std::string> Journal::make_call(const Message& message,
                                                   const std::string& bytes) {
  const auto first = static_cast<int32_t>(message.first_argument);
  switch (message.kind) {
    case Message::open: {
      const int descriptor = files_.open(bytes, first);
      return {descriptor, std::exchange(warnings_.output, {})};
    }
    case Message::is_open: return {files_.is_open(first, message.second_argument != 0), {}};
    case Message::read:
      return {0, files_.read(first, static_cast<size_t>(message.second_argument))};
    case Message::write: return {files_.write(first, bytes), {}};
    default: break;
  }
  try {
    files_.close(first);
    return {};
  } catch (const std::system_error& error) {
    return {0, error.what()};
  }
}

}  // namespace mipsoc
