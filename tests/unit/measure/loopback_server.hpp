// An HTTP server on 127.0.0.1 that answers one request at a time, on a thread of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace bqworth::test {

struct WireRequest {
  std::string method;
  std::string path;                          // as it was sent
  std::map<std::string, std::string> query;  // decoded
  std::string authorization;
  std::string content_type;
  std::string body;
};

struct WireReply {
  enum class Delivery : std::uint8_t { whole, dropped, never };

  unsigned status = 200;
  std::string body;
  std::string location;
  Delivery delivery = Delivery::whole;
};

class LoopbackServer {
 public:
  explicit LoopbackServer(std::function<WireReply(const WireRequest&)> answer);
  ~LoopbackServer();

  std::string url() const;

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace bqworth::test
