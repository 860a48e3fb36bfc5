#include "bigquery/rest/endpoint.hpp"

#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

bool consists_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

}  // namespace

// The grammar is narrow on purpose, so that libcurl cannot read another host out of the same text.
// No message repeats the URL, which may hold a password.
Endpoint::Endpoint(std::string_view url, const Origin& origin) : url_(lower_case(url)) {
  if (url_.ends_with('/')) url_.pop_back();
  const bool secure = url_.starts_with("https://");
  std::string_view host;
  if (secure || url_.starts_with("http://")) host = std::string_view(url_).substr(secure ? 8 : 7);
  if (const std::size_t colon = host.rfind(':');
      colon != std::string_view::npos && consists_of(host.substr(colon + 1), "0123456789")) {
    host = host.substr(0, colon);
  }
  loopback_ = host == "127.0.0.1" || host == "[::1]";
  if (!loopback_ && !consists_of(host, "abcdefghijklmnopqrstuvwxyz0123456789.-")) {
    throw InputError(origin, "that is not the address of a server",
                     "Write https://HOST or https://HOST:PORT, with no user, path or query");
  }
  if (!secure && !loopback_) {
    throw InputError(origin, "the access token would travel unencrypted",
                     "Use https://, or http://127.0.0.1:PORT for a server on this computer");
  }
}

}  // namespace bqworth::bigquery
