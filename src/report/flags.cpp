#include "report/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace bqworth {
namespace {

// As one word of a POSIX shell, since a scenario's name may hold anything.
std::string as_shell_word(const std::string& text) {
  if (lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.=") ==
      std::string::npos) {
    return text;
  }
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

std::string flag_of(Parameter parameter) {
  constexpr std::array names{"actual",    "base",   "by",       "column", "from",
                             "max-delay", "pass",   "scenario", "set",    "split-by",
                             "to",        "volume", "where",    "within"};
  return std::string("--") + names.at(static_cast<std::size_t>(parameter));
}

}  // namespace

std::string spelled(const Fix& fix) {
  std::vector<std::string> flags;
  for (const auto& [parameter, value] : fix.arguments)
    flags.push_back(flag_of(parameter) + (value.empty() ? "" : " " + as_shell_word(value)));
  if (flags.empty()) return fix.action + (fix.action.ends_with('?') ? "" : ".");
  // Flags with values stand as they would be typed.
  const bool bare = fix.arguments.front().value.empty();
  return fmt::format("{} with {}.", fix.action,
                     bare ? listed(flags) : fmt::to_string(fmt::join(flags, " ")));
}

std::string spelled(const Note& note) {
  return note.fix.action.empty() ? note.text : note.text + " " + spelled(note.fix);
}

std::string spelled(const InputError& error) {
  const Origin& origin = error.origin;
  const std::string where = origin.parameter ? flag_of(*origin.parameter) : origin.text();
  return fmt::format("{}{}{}. {}", where, where.empty() ? "" : ": ", error.problem,
                     spelled(error.fix));
}

}  // namespace bqworth
