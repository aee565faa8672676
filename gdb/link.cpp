#include "gdb/link.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/failure.h"
#include "support/streams.h"

namespace mipsoc::gdb {
namespace {

// False if the time runs out, or a stop is requested.
bool has_input(int descriptor, int most_ms) {
  constexpr int patience = 50;
  pollfd input{descriptor, POLLIN, 0};
  for (int64_t waited = 0; !stop_requested; waited += patience) {
    if (poll(&input, 1, most_ms == 0 ? 0 : patience) > 0) return true;
    if (most_ms >= 0 && waited >= most_ms) break;
  }
  return false;
}

class Descriptors final : public Link {
 public:
  Descriptors(int input, int output) : input_(input), output_(output) {}
  Descriptors(const Descriptors&) = delete;
  Descriptors& operator=(const Descriptors&) = delete;
  ~Descriptors() override {
    if (input_ == output_) close(input_);
  }

  std::optional<std::string> receive(bool wait) override {
    if (!has_input(input_, wait ? -1 : 0))
      return stop_requested ? std::nullopt : std::optional<std::string>("");
    std::string bytes(Packets::longest, '\0');
    const ssize_t count = read(input_, bytes.data(), bytes.size());
    if (count <= 0) return std::nullopt;
    return bytes.erase(static_cast<size_t>(count));
  }

  // If GDB has gone, the next receive() finds that out.
  void send(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = write(output_, bytes.data(), bytes.size());
      if (count <= 0) return;
      bytes.remove_prefix(static_cast<size_t>(count));
    }
  }

 private:
  int input_, output_;
};

// A web page can post packets to any port, but only behind its request's first line.
bool speaks_as_gdb(int socket) {
  char first = 0;
  return has_input(socket, 5000) && recv(socket, &first, 1, MSG_PEEK) == 1 &&
         (first == '+' || first == '$');
}

}  // namespace

std::unique_ptr<Link> standard_streams() {
  return std::make_unique<Descriptors>(STDIN_FILENO, STDOUT_FILENO);
}

std::unique_ptr<Link> accept_on(uint16_t port, const std::function<void(uint16_t)>& listening) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), yes = 1;
  const Descriptors closer(listener, listener);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      bind(listener, generic, size) != 0 || listen(listener, 1) != 0 ||
      getsockname(listener, generic, &size) != 0) {
    throw Failure(status::io_error, fmt::format("cannot listen on 127.0.0.1:{}: {}; --gdb 0 takes "
                                                "any port that is free",
                                                port, std::strerror(errno)));
  }
  listening(ntohs(address.sin_port));

  while (has_input(listener, -1)) {
    const int peer = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (peer < 0) continue;
    auto link = std::make_unique<Descriptors>(peer, peer);
    setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    if (speaks_as_gdb(peer)) return link;
  }
  throw Failure(status::interrupted, "interrupted while waiting for GDB");
}

}  // namespace mipsoc::gdb
