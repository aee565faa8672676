#include "app/workbench/channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <system_error>

namespace mipsoc {
namespace {

// A message of one byte, with room for a file descriptor beside it.
struct Envelope : msghdr {
  Envelope() : msghdr{} {
    msg_iov = &data;
    msg_iovlen = 1;
    msg_control = control.data();
    msg_controllen = control.size();
  }

  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
};

}  // namespace

std::pair<Channel, Channel> Channel::make_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a checkpoint");
  }
  return {Channel(ends[0]), Channel(ends[1])};
}

Channel::~Channel() {
  if (socket_ >= 0) close(socket_);
}

void Channel::close_all_others() {
  socket_ = dup2(socket_, STDERR_FILENO + 1);
  closefrom(socket_ + 1);
}

void Channel::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0) throw ChannelClosed();
    bytes = bytes.subspan(static_cast<size_t>(count));
  }
}

void Channel::read(std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count <= 0) throw ChannelClosed();
    bytes = bytes.subspan(static_cast<size_t>(count));
  }
}

void Channel::send_channel(const Channel& other) const {
  Envelope envelope;
  cmsghdr* const header = CMSG_FIRSTHDR(&envelope);
  header->cmsg_len = CMSG_LEN(sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &other.socket_, sizeof(int));
  if (sendmsg(socket_, &envelope, MSG_NOSIGNAL) != 1) throw ChannelClosed();
}

Channel Channel::receive_channel() const {
  Envelope envelope;
  if (recvmsg(socket_, &envelope, 0) != 1 || CMSG_FIRSTHDR(&envelope) == nullptr) {
    throw ChannelClosed();
  }
  int socket = -1;
  std::memcpy(&socket, CMSG_DATA(CMSG_FIRSTHDR(&envelope)), sizeof socket);
  return Channel(socket);
}

}  // namespace mipsoc
