#include "soc/syscalls/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <memory>
#include <utility>

#include "soc/syscalls/java_numbers.h"
#include "support/trimmed.h"

namespace mipsoc {
namespace {

std::string float_argument(const Syscall& call) {
  return java_text(std::bit_cast<float>(call.registers[reg::f12]));
}
std::string double_argument(const Syscall& call) {
  return java_text(std::bit_cast<double>(call.registers.pair(reg::f12)));
}

void set_result(Syscall& call, Reg r, int32_t value) { call.set(r, value); }
void set_result(Syscall& call, Reg r, float value) { call.set(r, std::bit_cast<uint32_t>(value)); }
void set_result(Syscall& call, Reg r, double value) {
  call.registers.set_pair(r, std::bit_cast<uint64_t>(value));
}

std::string required_line(ConsoleInput& input) {
  std::optional<std::string> line = input.line();
  if (!line) throw FatalSyscallError("the input has ended");
  return std::move(*line);
}

// As fgets does, but the rest of the line is lost.
void store_line(const Syscall& call, uint32_t address, int32_t size, std::string line) {
  if (size < 1) return;
  line += '\n';
  line.resize(std::min(line.size(), static_cast<size_t>(size) - 1));
  call.write(address, line + '\0');
}

template <class T>
auto read_number(ConsoleInput& input, Reg result, const char* kind) {
  return [&input, result, kind](Syscall& call) {
    // Out of habit, people press Enter after a key that needed none.
    const bool after_keystroke = input.after_keystroke();
    std::string line = required_line(input);
    if (line.empty() && after_keystroke) line = required_line(input);
    if (const std::optional<T> value = java_parse<T>(line)) return set_result(call, result, *value);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
    throw SyscallError(fmt::format("the input \"{:.60}\" is not {}", line, kind),
                       "each read takes one whole line");
  };
}

void add_printing(Services& services, Console& console) {
  const auto add = [&](int32_t number, std::string_view name, auto text) {
    services.add(number, name, [&console, text](Syscall& call) {
      console.write(Console::Stream::output, text(call));
    });
  };
  using Call = const Syscall&;
  add(1, "print_int", [](Call call) { return std::to_string(call.argument(0)); });
  add(2, "print_float", float_argument);
  add(3, "print_double", double_argument);
  add(4, "print_string", [](Call call) { return call.read_string(call.address(0)); });
  services.add(11, "print_char", [&console](Syscall& call) {
    console.write_character(static_cast<char>(call.argument(0)));
  });
  add(34, "print_hex", [](Call call) { return fmt::format("{:#010x}", call.address(0)); });
  add(35, "print_binary", [](Call call) { return fmt::format("{:032b}", call.address(0)); });
  add(36, "print_unsigned", [](Call call) { return std::to_string(call.address(0)); });

  const auto add_message = [&](int32_t number, std::string_view name, auto ending) {
    add(number, name,
        [ending](Call call) { return call.read_string(call.address(0)) + ending(call) + "\n"; });
  };
  add_message(55, "message_dialog", [](Call) { return ""; });
  add_message(56, "message_dialog_int", [](Call call) { return std::to_string(call.argument(1)); });
  add_message(57, "message_dialog_float", float_argument);
  add_message(58, "message_dialog_double", double_argument);
  add_message(59, "message_dialog_string",
              [](Call call) { return call.read_string(call.address(1)); });
}

void add_reading(Services& services, ConsoleInput& input) {
  services.add(5, "read_int", read_number<int32_t>(input, reg::v0, "a 32-bit decimal integer"));
  services.add(6, "read_float", read_number<float>(input, reg::f0, "a number"));
  services.add(7, "read_double", read_number<double>(input, reg::f0, "a number"));
  services.add(8, "read_string", [&input](Syscall& call) {
    store_line(call, call.address(0), call.argument(1), required_line(input));
  });
  services.add(12, "read_char", [&input](Syscall& call) {
    if (const std::optional<char> key = input.keystroke())
      return call.set(reg::v0, static_cast<unsigned char>(*key));
    const std::string line = required_line(input);
    if (line.empty()) throw SyscallError("the input line is empty");
    call.set(reg::v0, static_cast<unsigned char>(line[0]));
  });
}

// A dialog prints its question and reads a line. The end of the input is its Cancel button, once:
// a program that asks again would ask for ever.
class Dialogs {
 public:
  enum Status : int8_t { ok = 0, unparsable = -1, cancelled = -2, empty = -3, truncated = -4 };

  Dialogs(Console& console, ConsoleInput& input, ConsoleState& state)
      : console_(console), input_(input), state_(state) {}

  void confirm(Syscall& call) {
    constexpr std::string_view buttons = "ync";
    for (;;) {
      const std::string line = ask(call, " [y/n/c]").value_or("c");
      const std::string_view answer = trimmed(line);
      if (answer.empty()) continue;
      const size_t button = buttons.find(static_cast<char>(answer[0] | 0x20));
      if (button < buttons.size()) return call.set(reg::a0, static_cast<int>(button));
    }
  }

  template <class T>
  void number(Syscall& call, Reg result) {
    const std::optional<std::string> line = ask(call);
    const std::optional<T> value = java_parse<T>(line.value_or(""));
    set_result(call, result, value.value_or(0));
    call.set(reg::a1, value ? ok : failure(line, unparsable));
  }

  void string(Syscall& call) {
    const std::optional<std::string> line = ask(call);
    const Status status = failure(line, ok);
    if (status == ok) store_line(call, call.address(1), call.argument(2), *line);
    call.set(reg::a1, status == ok && std::ssize(*line) >= call.argument(2) ? truncated : status);
  }

 private:
  static Status failure(const std::optional<std::string>& line, Status otherwise) {
    if (!line) return cancelled;
    return line->empty() ? empty : otherwise;
  }

  std::optional<std::string> ask(const Syscall& call, std::string_view choices = "") {
    std::string prompt = call.read_string(call.address(0)).append(choices);
    if (!prompt.ends_with(' ') && !prompt.ends_with('\n')) prompt += ' ';
    if (!std::exchange(state_.prompted, true)) console_.write(Console::Stream::output, prompt);
    std::optional<std::string> line = state_.cancelled ? required_line(input_) : input_.line();
    state_.prompted = false;
    state_.cancelled |= !line;
    return line;
  }

  Console& console_;
  ConsoleInput& input_;
  ConsoleState& state_;
};

}  // namespace

bool ConsoleInput::refill() {
  buffer_.erase(0, std::exchange(taken_, 0));
  std::array<char, 4096> chunk;
  const size_t count = console_.read(chunk);
  buffer_.append(chunk.data(), count);
  return count != 0;
}

std::optional<std::string> ConsoleInput::line() {
  size_t length = 0;  // so far, with no line end in it
  do {
    length = std::min(buffer_.find('\n', taken_ + length), buffer_.size()) - taken_;
    if (length > longest_line) throw FatalSyscallError("a line of the input is over 4 MiB long");
  } while (taken_ + length == buffer_.size() && refill());
  if (taken_ == buffer_.size()) return std::nullopt;

  std::string text = take(length + 1);
  text.resize(length);
  if (text.ends_with('\r')) text.pop_back();
  return text;
}

std::optional<char> ConsoleInput::keystroke() {
  const std::span scripted = std::span(devices_.keystrokes).subspan(state_.keystrokes);
  std::optional<char> key;
  if (!scripted.empty() && scripted[0].after_bytes <= state_.bytes_read) {
    key = scripted[0].key;
    ++state_.keystrokes;
  } else if (!buffered()) {
    key = console_.read_key();
  }
  state_.after_keystroke = key.has_value();
  if (key && devices_.on_keystroke) devices_.on_keystroke(*key);
  return key;
}

std::string ConsoleInput::up_to_line_end(size_t size) {
  size = std::min(size, longest_line);
  const auto has = [this](size_t index) { return taken_ + index < buffer_.size() || refill(); };
  size_t length = 0;
  for (; length < size && has(length); ++length) {
    const char c = buffer_[taken_ + length];
    if (c == '\n') return take(length + 1);
    if (c == '\r' && has(length + 1) && buffer_[taken_ + length + 1] == '\n')
      return take(length + 2).erase(length, 1);
  }
  return take(length);
}

std::string ConsoleInput::bytes(size_t size) {
  const size_t enough = console_.is_typed() ? 1 : size;
  while (buffer_.size() - taken_ < enough && refill()) {
  }
  return take(size);
}

std::optional<char> ConsoleInput::steal_byte() {
  return buffered() || refill() ? std::optional(buffer_[taken_++]) : std::nullopt;
}

std::string ConsoleInput::take(size_t size) {
  std::string text = buffer_.substr(taken_, size);
  taken_ += text.size();
  state_.after_keystroke = false;
  state_.bytes_read += text.size();
  if (on_read_) on_read_(text);
  return text;
}

void add_console_services(Services& services, Console& console, ConsoleInput& input,
                          ConsoleState& state) {
  add_printing(services, console);
  add_reading(services, input);

  const auto dialogs = std::make_shared<Dialogs>(console, input, state);
  services.add(50, "confirm_dialog", [=](Syscall& call) { dialogs->confirm(call); });
  services.add(51, "input_dialog_int",
               [=](Syscall& call) { dialogs->number<int32_t>(call, reg::a0); });
  services.add(52, "input_dialog_float",
               [=](Syscall& call) { dialogs->number<float>(call, reg::f0); });
  services.add(53, "input_dialog_double",
               [=](Syscall& call) { dialogs->number<double>(call, reg::f0); });
  services.add(54, "input_dialog_string", [=](Syscall& call) { dialogs->string(call); });
}

}  // namespace mipsoc
