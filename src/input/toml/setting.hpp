// A TOML value that remembers where it was written, so that errors can say so.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace bqworth {

struct Setting {
  enum class Kind : std::uint8_t { value, list, table };
  enum class Written : std::uint8_t { by_user, as_option, built_in };

  Kind kind = Kind::table;
  std::string key;   // for a list's item, the list's
  std::string text;  // a string, number, boolean or date, as text
  Origin origin;
  std::vector<Setting> children;       // in the order written
  Written written = Written::by_user;  // `as_option`: its origin is the option named after its key

  bool is_built_in() const { return written == Written::built_in; }

  // Null when the table has no such key.
  const Setting* find(std::string_view name) const;
  // As `find`, but its absence is an error that shows `example`.
  const Setting& required(std::string_view name, std::string_view example) const;
  // Replaces the child of the same key, or adds it.
  Setting& put(Setting child);

  // Requires a table with no other keys. `what` is its name in a message: "an option".
  void allow_only(const std::vector<std::string>& names, std::string_view what) const;
  // Refuses any of the file's `top_keys` in this table. In TOML a key belongs to the last [heading]
  // above it, which surprises people.
  void refuse_misplaced(const std::vector<std::string>& top_keys) const;

  // A list's items, or the setting itself, as one item may stand without brackets.
  std::vector<const Setting*> items() const;
  const std::string& value() const;
  std::vector<std::string> values() const;
  bool flag() const;
  // The index of the value among `words`, in any letter case.
  std::size_t choice(const std::vector<std::string>& words) const;

  // Throws "ORIGIN: KEY = VALUE PROBLEM. FIX."
  [[noreturn]] void refuse(std::string_view problem, std::string_view fix) const;
};

// `source` names the text in errors.
Setting parse_toml(std::string_view text, const std::string& source,
                   Setting::Written written = Setting::Written::by_user);

}  // namespace bqworth
