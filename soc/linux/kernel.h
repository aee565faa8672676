// Linux, as a static program with one thread meets it. Its files are confined as MARS's are, and
// its clocks and its chance are simulated.
#pragma once

#include <cstring>
#include <initializer_list>
#include <system_error>

#include "soc/file_system.h"
#include "soc/machine/ram.h"
#include "soc/machine/state.h"

namespace mipsoc {

// A call throws this to fail, and the program finds it in errno.
struct Errno {
  std::errc code;
};

// A call's arguments: the first four are in $a0 to $a3, and the rest on the stack.
class LinuxCall {
 public:
  explicit LinuxCall(Syscall& call) : syscall(call) {}

  uint32_t operator[](int n) const {
    return n < 4 ? syscall.address(n)
                 : load<uint32_t>(syscall.registers[reg::sp] + 4 * static_cast<uint32_t>(n));
  }
  int32_t number(int n) const { return static_cast<int32_t>((*this)[n]); }
  int64_t pair(int n) const {
    return static_cast<int64_t>(uint64_t{(*this)[n + 1]} << 32 | (*this)[n]);
  }

  template <class T>
  T load(uint32_t address) const {
    T value;
    std::memcpy(&value, syscall.read(address, sizeof value).data(), sizeof value);
    return value;
  }

  // Nothing is stored at a null pointer.
  void store(uint32_t address, const auto& value) const {
    if (address != 0) syscall.write(address, {reinterpret_cast<const char*>(&value), sizeof value});
  }

  Syscall& syscall;
};

struct Kernel {
  // It returns the call's result.
  using Handler = std::function<int64_t(const LinuxCall&)>;

  Kernel(Services& table, const MemoryMap& memory_map, MachineState& whole, const Ram& memory,
         Console& outside, ConsoleInput& typed, FileSystem& file_system);

  void add(std::string_view name, Handler handler);

  // For calls that have nothing to do on this machine.
  void answer(std::initializer_list<std::string_view> names, int64_t result);

  // Null if Linux has no call of that number either.
  const Service* lacking(int32_t number) const;

  // From an open file at that offset, for mmap.
  std::string read_at(int32_t descriptor, int64_t offset, uint32_t size);

  std::string random_bytes(size_t count);

  Services& services;
  const MemoryMap& map;
  MachineState& machine;
  LinuxState& state;
  const Ram& ram;
  Console& console;
  ConsoleInput& input;
  FileSystem& files;
  Time now = 0;

 private:
  Service not_implemented_;
};

void add_clock_calls(Kernel& kernel);
void add_descriptor_calls(Kernel& kernel);
void add_memory_calls(Kernel& kernel);
void add_path_calls(Kernel& kernel);
void add_process_calls(Kernel& kernel);

}  // namespace mipsoc
