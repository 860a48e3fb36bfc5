#include "input/jobs/records/bq_output.hpp"

#include <algorithm>
#include <string>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

using Openings = std::initializer_list<std::string_view>;

bool opens_with(std::string_view text, Openings openings) {
  return std::ranges::any_of(openings, [&](auto opening) { return text.starts_with(opening); });
}

std::string_view after_lines(std::string_view text, Openings openings) {
  for (;;) {
    const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    if (!opens_with(text.substr(first), openings)) {
      // Leading tabs are empty fields, so only whole lines go.
      return text.substr(first == text.size() ? first : text.find_last_of("\r\n", first) + 1);
    }
    text.remove_prefix(std::min(text.find_first_of("\r\n", first), text.size()));
  }
}

// A statement is echoed with its place in the script: "SELECT 1; -- at [2:1]". 0 if there is none.
std::size_t echo_length(std::string_view text) {
  std::string start = lower_case(trimmed(text).substr(0, 10));
  std::ranges::replace_if(
      start, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  if (!opens_with(start,
                  {"select ",  "with ",   "from ",   "declare ", "set ",  "begin ", "create ",
                   "insert ",  "update ", "delete ", "merge ",   "drop ", "alter ", "call ",
                   "execute ", "assert ", "(",       "--",       "/*",    "#"}))
    return 0;
  const std::size_t close = text.find(']', text.find("-- at ["));
  return close == std::string_view::npos ? 0 : close + 1;
}

}  // namespace

std::string_view after_bq_preamble(std::string_view head) {
  // Without --quiet, bq writes "Waiting on JOB ... (0s) Current status: DONE".
  head = after_lines(head, {"Waiting on "});
  while (const std::size_t length = echo_length(head)) {
    head = after_lines(head.substr(length), {"Created ", "Replaced ", "Skipped ", "Dropped ",
                                             "Altered ", "Number of affected rows", "Assertion "});
  }
  return head;
}

void refuse_bq_error(std::string_view body) {
  constexpr std::size_t longest_message = 600;
  body = after_lines(body, {"WARNING", "Warning"});
  if (!opens_with(body, {"BigQuery error in ", "Error in query string", "Error printing table",
                         "FATAL Flags", "ERROR: (", "Cannot start a job without"}))
    return;
  std::string message;
  for (const char letter : trimmed(body.substr(0, longest_message))) {
    // bq wraps its lines, also after a hyphen inside a name.
    if (static_cast<unsigned char>(letter) > ' ') {
      message += letter;
    } else if (!message.ends_with(' ') && (letter == ' ' || !message.ends_with('-'))) {
      message += ' ';
    }
  }
  if (message.ends_with('.')) message.pop_back();
  throw Fault("the export failed, and the file holds bq's message: " + message,
              "Put that right, and export again");
}

}  // namespace bqworth::records
