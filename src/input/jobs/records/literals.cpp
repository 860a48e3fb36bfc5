#include "input/jobs/records/literals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace bqworth::records {
namespace {

bool starts_with_name(std::string_view text) {
  return text.starts_with('\'') &&
         text.substr(std::min(text.find('\'', 1), text.size())).starts_with("':");
}

// Each step moves a piece from the front of `rest` to the end of `json`, or returns false.
struct LiteralReader {
  static constexpr int deepest = 64;

  std::string_view rest;
  std::string json = {};

  bool take(std::string_view start) {
    rest = trimmed(rest);
    if (!rest.starts_with(start)) return false;
    rest = trimmed(rest.substr(start.size()));
    return true;
  }

  // `closer` is the bracket that will end what holds the value, or = in a map.
  bool value(char closer, int depth) {
    if (depth > deepest) return false;
    if (take("{")) return members(depth + 1);
    if (take("[")) return items(']', depth + 1);
    if (closer == ']' && take("(")) return items(')', depth + 1);
    // As in array([...], dtype=object) and np.int64(5).
    if (take("array(") || (rest.starts_with("np.") && take_type_name()))
      return value(')', depth + 1) && pass(')');
    return at_quote() ? quoted() : bare(bare_length(closer));
  }

  bool take_type_name() {
    const std::size_t end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", 3);
    return end < rest.size() && rest[end] == '(' && pass('(');
  }

  bool pass(char letter) {
    const std::size_t at = rest.find(letter);
    if (at != std::string_view::npos) rest.remove_prefix(at + 1);
    return at != std::string_view::npos;
  }

  // NumPy puts no commas between items, and shortens a long array with "...".
  bool items(char closer, int depth) {
    json += '[';
    for (bool first = true; !take({&closer, 1}); first = false) {
      if (!first) json += ',';
      if (take("...") || !value(closer, depth)) return false;
      take(",");
    }
    json += ']';
    return true;
  }

  // A record is {'name': value}, and DuckDB's map is {name=value}.
  bool members(int depth) {
    json += '{';
    for (bool first = true; !take("}"); first = false) {
      if (!first && !take(",")) return false;
      if (!first) json += ',';
      if (!(at_quote() ? quoted() : bare(rest.find('=')))) return false;
      json += ':';
      const bool map = take("=");
      if (!(map || take(":")) || !value(map ? '=' : '}', depth)) return false;
    }
    json += '}';
    return true;
  }

  // Before version 1.3 DuckDB quoted no text, so in a record a value runs on to the next name.
  std::size_t bare_length(char closer) const {
    if (closer != '}') return rest.find_first_of(std::string{',', closer == '=' ? '}' : closer});
    for (std::size_t at = 0; (at = rest.find_first_of(",}", at)) < rest.size(); ++at) {
      const std::string_view after = trimmed(rest.substr(at + 1));
      const bool closes = after.empty() || after.starts_with("...") ||
                          after.substr(0, 1).find_first_of(",]}{") == 0;
      if (rest[at] == '}' ? closes : starts_with_name(after)) return at;
    }
    return std::string_view::npos;
  }

  bool bare(std::size_t length) {
    if (length == std::string_view::npos) return false;
    const std::string_view word = trimmed(rest.substr(0, length));
    rest.remove_prefix(length);
    if (word == "None" || word == "NULL" || word == "null") {
      json += "null";
      return true;
    }
    json += '"';
    for (const char letter : word) put(letter);
    json += '"';
    return true;
  }

  bool at_quote() const { return rest.starts_with('\'') || rest.starts_with('"'); }

  bool quoted() {
    json += '"';
    for (std::size_t at = 1; at < rest.size(); ++at) {
      if (rest[at] == rest.front()) {
        rest.remove_prefix(at + 1);
        json += '"';
        return true;
      }
      const bool escaped = rest[at] == '\\' && at + 1 < rest.size();
      const char letter = rest[escaped ? ++at : at];
      if (escaped && letter == 'x') {
        json += "\\u00";
      } else if (escaped && std::string_view("nrtu").find(letter) != std::string_view::npos) {
        json += {'\\', letter};
      } else {
        put(letter);
      }
    }
    return false;
  }

  void put(char letter) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\') {
      json += fmt::format("\\u{:04x}", int{letter});
    } else {
      json += letter;
    }
  }
};

}  // namespace

std::optional<std::string> literal_as_json(std::string_view text) {
  LiteralReader reader{text};
  const bool opens = text.starts_with('[') || text.starts_with('{');
  if (!opens || !reader.value(']', 0) || !trimmed(reader.rest).empty()) return std::nullopt;
  return std::move(reader.json);
}

}  // namespace bqworth::records
