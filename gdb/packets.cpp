#include "gdb/packets.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <utility>

namespace mipsoc::gdb {
namespace {

constexpr char escape = '}', escaped_bit = 0x20, ctrl_c = 3;

std::string checksum_of(std::string_view data) {
  uint8_t sum = 0;
  for (const char byte : data) sum += static_cast<uint8_t>(byte);
  return fmt::format("{:02x}", sum);
}

}  // namespace

std::optional<std::string> Packets::next() {
  for (;; arrived_.pop_front()) {
    while (arrived_.empty() && !closed_) receive(true);
    if (arrived_.empty()) return std::nullopt;
    if (arrived_.front()) break;
  }
  std::optional<std::string> packet = std::move(arrived_.front());
  arrived_.pop_front();
  return packet;
}

void Packets::send(std::string_view data) {
  std::string body;
  for (const char byte : data) {
    const bool special = byte == '$' || byte == '#' || byte == '*' || byte == escape;
    if (special) body += escape;
    body += special ? static_cast<char>(byte ^ escaped_bit) : byte;
  }
  last_sent_ = '$' + body + '#' + checksum_of(body);
  link_.send(last_sent_);
}

bool Packets::interrupted() {
  if (arrived_.empty() && !closed_) receive(false);
  return closed_ || !arrived_.empty();
}

void Packets::receive(bool wait) {
  const std::optional<std::string> bytes = link_.receive(wait);
  closed_ = !bytes;
  for (const char byte : bytes.value_or("")) take(byte);
}

void Packets::take(char byte) {
  if (byte == '$') {
    state_ = State::data;
    data_.clear();
    checksum_.clear();
  } else if (state_ == State::between) {
    if (byte == ctrl_c) arrived_.emplace_back();
    if (byte == '-' && acknowledges) link_.send(last_sent_);
  } else if (state_ == State::checksum) {
    checksum_ += byte;
    if (checksum_.size() == 2) finish_packet();
  } else if (byte == '#') {
    state_ = State::checksum;
  } else if (data_.size() <= longest) {
    data_ += byte;
  }
}

void Packets::finish_packet() {
  state_ = State::between;
  for (char& digit : checksum_) digit |= 0x20;  // to lower case
  const bool whole = data_.size() <= longest && checksum_ == checksum_of(data_);
  if (acknowledges) link_.send(whole ? "+" : "-");
  if (!whole) return;
  std::string packet;
  for (size_t at = 0; at < data_.size(); ++at) {
    const bool is_escape = data_[at] == escape && at + 1 < data_.size();
    packet += is_escape ? static_cast<char>(data_[++at] ^ escaped_bit) : data_[at];
  }
  arrived_.emplace_back(std::move(packet));
}

std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const char byte : bytes) text += {digits[byte >> 4 & 15], digits[byte & 15]};
  return text;
}

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (; !digits.empty(); digits.remove_prefix(2)) {
    uint8_t byte = 0;
    const char* const first = digits.data();
    if (digits.size() < 2 || std::from_chars(first, first + 2, byte, 16).ptr != first + 2)
      throw std::invalid_argument("not bytes in hex");
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

uint32_t take_number(std::string_view& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, 16);
  if (error != std::errc() || (number >> 32 != 0 && number >> 32 != UINT32_MAX))
    throw std::invalid_argument("not a number of 32 bits");
  text.remove_prefix(std::min(static_cast<size_t>(end - text.data()) + 1, text.size()));
  return static_cast<uint32_t>(number);
}

}  // namespace mipsoc::gdb
