#include "bigquery/rest/token.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <cstdlib>

#include "bigquery/rest/command_output.hpp"
#include "bigquery/rest/service_error.hpp"
#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

constexpr const char* token_variable = "BQWORTH_ACCESS_TOKEN";
constexpr std::chrono::seconds gcloud_timeout{60};

// A token is printable ASCII without spaces. Anything else could end the header that carries it.
bool is_token(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

bool is_address_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view(".-_+%").find(letter) != std::string_view::npos;
}

}  // namespace

const std::string& AccessToken::value() {
  if (!value_.empty()) return value_;
  const char* given = std::getenv(token_variable);
  from_environment_ = given != nullptr && !trimmed(given).empty();
  const std::string text =
      from_environment_
          ? given
          : output_of_command({"gcloud", "auth", "print-access-token"}, gcloud_timeout)
                .value_or("");
  if (is_token(trimmed(text))) return value_ = trimmed(text);
  throw ServiceError(
      from_environment_
          ? fmt::format("{} does not hold a token. Set it to the token alone.", token_variable)
          : fmt::format("`gcloud auth print-access-token` gave no token. Install gcloud and run "
                        "`gcloud auth login`, or set {}.",
                        token_variable));
}

bool AccessToken::renew() {
  if (!from_environment_) value_.clear();
  return !from_environment_;
}

std::string AccessToken::scrubbed(std::string message) const {
  if (!value_.empty()) boost::replace_all(message, value_, "[token]");
  constexpr std::string_view stand_in = "[address]";
  for (auto at = message.find('@'); at != std::string::npos; at = message.find('@', at + 1)) {
    std::size_t start = at;
    std::size_t end = at + 1;
    while (start > 0 && is_address_letter(message[start - 1])) --start;
    while (end < message.size() && is_address_letter(message[end])) ++end;
    if (start == at || end == at + 1) continue;  // a parameter, such as @day
    message.replace(start, end - start, stand_in);
    at = start;
  }
  return message;
}

}  // namespace bqworth::bigquery
