// The framing of GDB's remote protocol: $DATA#CHECKSUM, with acknowledgements between.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace mipsoc::gdb {

// The bytes to and from GDB.
class Link {
 public:
  virtual ~Link() = default;

  // Nothing once it is closed. It may be empty unless it is told to wait.
  virtual std::optional<std::string> receive(bool wait) = 0;
  virtual void send(std::string_view bytes) = 0;
};

class Packets {
 public:
  static constexpr size_t longest = 0x4000;

  explicit Packets(Link& link) : link_(link) {}

  // Waits for one, and gives its data without escapes. Nothing once the link is closed.
  std::optional<std::string> next();
  void send(std::string_view data);

  // Whether GDB has sent Ctrl-C since the last packet, or has gone. It does not wait.
  bool interrupted();

  bool acknowledges = true;

 private:
  enum class State : uint8_t { between, data, checksum };

  void receive(bool wait);
  void take(char byte);
  void finish_packet();

  Link& link_;
  State state_ = State::between;
  std::string data_, checksum_, last_sent_;
  std::deque<std::optional<std::string>> arrived_;  // nothing stands for Ctrl-C
  bool closed_ = false;
};

std::string to_hex(std::string_view bytes);

// These throw std::invalid_argument.
std::string from_hex(std::string_view digits);

// Takes a number in hex, and the separator behind it, from the front of `text`. GDB extends the
// sign of an address to 64 bits, which this undoes.
uint32_t take_number(std::string_view& text);

}  // namespace mipsoc::gdb
