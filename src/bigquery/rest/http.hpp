// One HTTP exchange with the endpoint: certificates verified, no redirect followed.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bigquery/rest/endpoint.hpp"
#include "core/units.hpp"

namespace bqworth::bigquery {

struct CurlLibrary;

struct HttpReply {
  long status = 0;   // 0 if no whole reply came; the request may still have arrived
  std::string body;  // or else why none came
};

class Http {
 public:
  explicit Http(Endpoint endpoint);
  ~Http();

  // A POST if there is `json`, else a GET. Throws a ServiceError where a retry cannot help.
  HttpReply send(const std::string& target, const std::optional<std::string>& json,
                 const std::string& token, WallTime timeout);
  // For a part of a path or a query.
  std::string escaped(std::string_view text) const;

 private:
  void set(auto option, auto value);

  Endpoint endpoint_;
  std::unique_ptr<const CurlLibrary> curl_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace bqworth::bigquery
