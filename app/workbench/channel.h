// One end of a connection between two of the workbench's processes.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace mipsoc {

struct ChannelClosed : std::runtime_error {
  ChannelClosed() : runtime_error("the process that holds this cycle has ended; press Restart") {}
};

// Both ends are the same program, so plain structs cross as their bytes. Every transfer throws
// ChannelClosed if the other end has gone.
class Channel {
 public:
  static std::pair<Channel, Channel> make_pair();

  Channel(Channel&& other) noexcept : socket_(std::exchange(other.socket_, -1)) {}
  Channel& operator=(Channel&& other) noexcept {
    std::swap(socket_, other.socket_);
    return *this;
  }
  ~Channel();

  // For a forked child, so that it keeps nothing of its parent's open.
  void close_all_others();

  template <class T>
  void send(const T& value) const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      write(std::as_bytes(std::span(&value, 1)));
    } else {
      send(value.size());
      write(std::as_bytes(std::span(value)));
    }
  }

  template <class T>
  T receive() const {
    T value{};
    if constexpr (std::is_trivially_copyable_v<T>) {
      read(std::as_writable_bytes(std::span(&value, 1)));
    } else {
      value.resize(receive<size_t>());
      read(std::as_writable_bytes(std::span(value)));
    }
    return value;
  }

  void send_channel(const Channel& other) const;
  Channel receive_channel() const;

 private:
  explicit Channel(int socket) : socket_(socket) {}

  void write(std::span<const std::byte> bytes) const;
  void read(std::span<std::byte> bytes) const;

  int socket_;
};

}  // namespace mipsoc
