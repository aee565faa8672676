#include "peripherals/syscall.h"

#include <fmt/core.h>

#include <algorithm>

namespace mipsoc {

std::string describe_bad_address(uint32_t address, const MemoryMap& map) {
  return fmt::format("address {:#010x} is {}", address,
                     map.is_text(address) ? "in the text, which is not data" : "outside memory");
}

std::string Syscall::read_string(uint32_t address) const {
  std::string text;
  for (;;) {
    std::array<uint8_t, 64> chunk;
    const size_t count = memory_.transfer(address, chunk, false);
    if (count == 0) {
      throw bad_address(address, false,
                        text.empty() ? "pass a string's address, loaded with la"
                                     : "the string has no end; use .asciiz, not .ascii");
    }
    const auto end = std::find(chunk.begin(), chunk.begin() + count, 0);
    text.append(chunk.begin(), end);
    if (end != chunk.begin() + count) return text;
    address += static_cast<uint32_t>(count);
  }
}

std::string Syscall::read(uint32_t address, size_t size) const {
  constexpr size_t piece = 1 << 16;  // so that a wild size fails before it is allocated
  std::string bytes;
  for (size_t done = 0; done < size; done = bytes.size()) {
    bytes.resize(std::min(size, done + piece));
    transfer_all(address + static_cast<uint32_t>(done), std::span(bytes).subspan(done), false);
  }
  return bytes;
}

void Syscall::write(uint32_t address, std::string bytes) const {
  transfer_all(address, bytes, true);
}

void Syscall::transfer_all(uint32_t address, std::span<char> bytes, bool write) const {
  const size_t count =
      memory_.transfer(address, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()}, write);
  if (count < bytes.size()) {
    throw bad_address(address + static_cast<uint32_t>(count), write);
  }
}

// As in MARS, it is the exception that a load or store of that byte would raise.
SyscallError Syscall::bad_address(uint32_t address, bool write, std::string hint) const {
  SyscallError error(describe_bad_address(address, map_), std::move(hint));
  error.kind = write ? SyscallError::Kind::bad_store : SyscallError::Kind::bad_load;
  error.bad_address = address;
  return error;
}

void Services::add(int32_t number, std::string_view name, std::function<void(Syscall&)> serve) {
  by_number_[number] = {name, std::move(serve)};
}

const Service* Services::find(int32_t number) const {
  const auto found = by_number_.find(number);
  return found == by_number_.end() ? nullptr : &found->second;
}

}  // namespace mipsoc
