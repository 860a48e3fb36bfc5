// A server to which an access token may be sent.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace bqworth::bigquery {

class Endpoint {
 public:
  static constexpr std::string_view google = "https://bigquery.googleapis.com";

  // Takes only https://HOST[:PORT], or http:// with a loopback address.
  Endpoint(std::string_view url, const Origin& origin);

  const std::string& url() const { return url_; }  // without a closing slash
  bool is_loopback() const { return loopback_; }

 private:
  std::string url_;
  bool loopback_ = false;
};

}  // namespace bqworth::bigquery
