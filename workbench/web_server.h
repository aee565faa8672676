// HTTP for a browser on this machine, and for nobody else.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>

struct event_base;
struct evhttp;
struct evhttp_request;

namespace mipsoc {

extern const std::string_view workbench_page;  // page/page.cmake makes it

class WebServer {
 public:
  struct Route {
    const char* content_type;
    std::function<std::string(const std::string& body)> answer;
  };

  // Listens on a free port of 127.0.0.1. Routes are by path. Throws Failure.
  explicit WebServer(std::map<std::string, Route> routes);

  // With the token that every request needs.
  std::string url() const;

  void serve_until(const std::atomic<bool>& stop);

 private:
  void handle(evhttp_request* exchange);
  bool is_ours(evhttp_request* exchange) const;

  std::map<std::string, Route> routes_;
  std::unique_ptr<event_base, void (*)(event_base*)> events_;
  std::unique_ptr<evhttp, void (*)(evhttp*)> http_;
  std::string port_;
  std::string token_;
};

}  // namespace mipsoc
