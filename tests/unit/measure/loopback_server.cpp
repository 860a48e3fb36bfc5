#include "unit/measure/loopback_server.hpp"

// Boost 1.74's Asio uses std::exchange without including this.
#include <utility>
// The rest.
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <sstream>
#include <thread>
#include <vector>

namespace bqworth::test {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;

std::string percent_decoded(std::string text) {
  for (auto at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1))
    text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
  return text;
}

WireRequest wire_request_of(const http::request<http::string_body>& message) {
  WireRequest request;
  request.method = std::string(message.method_string());
  request.authorization = std::string(message[http::field::authorization]);
  request.content_type = std::string(message[http::field::content_type]);
  request.body = message.body();
  std::istringstream target{std::string(message.target())};
  std::getline(target, request.path, '?');
  for (std::string key, value; std::getline(target, key, '=') && std::getline(target, value, '&');)
    request.query[key] = percent_decoded(value);
  return request;
}

}  // namespace

struct LoopbackServer::Listener {
  boost::asio::io_context context;
  tcp::acceptor acceptor{context, {boost::asio::ip::address_v4::loopback(), 0}};
  std::atomic<bool> stopping = false;
  std::thread thread;

  void serve(const std::function<WireReply(const WireRequest&)>& answer) {
    std::vector<tcp::socket> unanswered;
    while (!stopping) {
      boost::system::error_code error;
      tcp::socket socket = acceptor.accept(error);
      boost::beast::flat_buffer buffer;
      http::request<http::string_body> message;
      if (!error) http::read(socket, buffer, message, error);
      if (error) continue;
      const WireReply reply = answer(wire_request_of(message));
      if (reply.delivery == WireReply::Delivery::never) {
        unanswered.push_back(std::move(socket));
      } else if (reply.delivery == WireReply::Delivery::whole) {
        http::response<http::string_body> response;
        response.result(reply.status);
        response.keep_alive(false);
        if (!reply.location.empty()) response.set(http::field::location, reply.location);
        response.body() = reply.body;
        response.prepare_payload();
        http::write(socket, response, error);
      }
    }
  }
};

LoopbackServer::LoopbackServer(std::function<WireReply(const WireRequest&)> answer)
    : listener_(std::make_unique<Listener>()) {
  listener_->thread = std::thread([this, answer = std::move(answer)] { listener_->serve(answer); });
}

// An empty connection wakes the thread.
LoopbackServer::~LoopbackServer() {
  listener_->stopping = true;
  boost::system::error_code ignored;
  tcp::socket(listener_->context).connect(listener_->acceptor.local_endpoint(ignored), ignored);
  listener_->thread.join();
}

std::string LoopbackServer::url() const {
  return "http://127.0.0.1:" + std::to_string(listener_->acceptor.local_endpoint().port());
}

}  // namespace bqworth::test
