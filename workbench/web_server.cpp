#include "workbench/web_server.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <random>

#include "support/failure.h"

namespace mipsoc {
namespace {

constexpr int forbidden = 403;
constexpr const char* plain_text = "text/plain; charset=utf-8";

std::string random_token() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

// In a time that does not tell how much of it was right.
bool same_token(const std::string& a, const std::string& b) {
  int differences = a.size() == b.size() ? 0 : 1;
  for (size_t n = 0; n < std::min(a.size(), b.size()); ++n) differences |= a[n] ^ b[n];
  return differences == 0;
}

std::string text_of(const char* text) { return text == nullptr ? "" : text; }

std::string body_of(evhttp_request* exchange) {
  evbuffer* const buffer = evhttp_request_get_input_buffer(exchange);
  std::string body(evbuffer_get_length(buffer), '\0');
  evbuffer_remove(buffer, body.data(), body.size());
  return body;
}

std::string token_of(evhttp_request* exchange) {
  evkeyvalq query{};
  evhttp_parse_query_str(
      text_of(evhttp_uri_get_query(evhttp_request_get_evhttp_uri(exchange))).c_str(), &query);
  std::string token = text_of(evhttp_find_header(&query, "token"));
  evhttp_clear_headers(&query);
  return token;
}

void reply(evhttp_request* exchange, int status, const char* type, const std::string& body) {
  evkeyvalq* const headers = evhttp_request_get_output_headers(exchange);
  evhttp_add_header(headers, "Content-Type", type);
  evhttp_add_header(headers, "Cache-Control", "no-store");
  evhttp_add_header(headers, "Referrer-Policy", "same-origin");
  evhttp_add_header(headers, "X-Frame-Options", "DENY");
  evbuffer_add(evhttp_request_get_output_buffer(exchange), body.data(), body.size());
  evhttp_send_reply(exchange, status, nullptr, nullptr);
}

}  // namespace

WebServer::WebServer(std::map<std::string, Route> routes)
    : routes_(std::move(routes)),
      events_(event_base_new(), event_base_free),
      http_(evhttp_new(events_.get()), evhttp_free),
      token_(random_token()) {
  evhttp_bound_socket* const bound = evhttp_bind_socket_with_handle(http_.get(), "127.0.0.1", 0);
  if (bound == nullptr) throw Failure(status::io_error, "cannot listen on 127.0.0.1");
  const int socket = evhttp_bound_socket_get_fd(bound), on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);  // or an answer may wait 40 ms
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  port_ = std::to_string(ntohs(address.sin_port));

  evhttp_set_max_headers_size(http_.get(), 64 << 10);
  evhttp_set_max_body_size(http_.get(), 64 << 20);
  const auto handler = [](evhttp_request* exchange, void* self) {
    static_cast<WebServer*>(self)->handle(exchange);
  };
  evhttp_set_gencb(http_.get(), handler, this);
}

std::string WebServer::url() const {
  return fmt::format("http://127.0.0.1:{}/?token={}", port_, token_);
}

void WebServer::serve_until(const std::atomic<bool>& stop) {
  constexpr timeval patience{0, 100'000};
  while (!stop) {
    event_base_loopexit(events_.get(), &patience);
    event_base_dispatch(events_.get());
  }
}

// Another site can make a browser send a request here, or point a name of its own at this address.
bool WebServer::is_ours(evhttp_request* exchange) const {
  const evkeyvalq* const headers = evhttp_request_get_input_headers(exchange);
  const std::string host = text_of(evhttp_find_header(headers, "Host"));
  const char* const origin = evhttp_find_header(headers, "Origin");
  return (host == "127.0.0.1:" + port_ || host == "localhost:" + port_) &&
         (origin == nullptr || origin == "http://" + host) &&
         same_token(token_of(exchange), token_);
}

void WebServer::handle(evhttp_request* exchange) {
  if (!is_ours(exchange)) {
    return reply(exchange, forbidden, plain_text,
                 "Use the whole address that mipsoc workbench printed.\n");
  }
  const auto route =
      routes_.find(text_of(evhttp_uri_get_path(evhttp_request_get_evhttp_uri(exchange))));
  if (route == routes_.end()) return reply(exchange, HTTP_NOTFOUND, plain_text, "No such page.\n");
  try {
    reply(exchange, HTTP_OK, route->second.content_type, route->second.answer(body_of(exchange)));
  } catch (const std::exception& error) {
    reply(exchange, HTTP_INTERNAL, plain_text, error.what());
  }
}

}  // namespace mipsoc
