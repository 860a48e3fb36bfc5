#include "core/job_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "core/text.hpp"

namespace bqworth {

const KeyColumn& JobTable::column(const JobKey& key) const {
  const auto found = std::find_if(keys.begin(), keys.end(),
                                  [&](const KeyColumn& held) { return held.key == key; });
  if (found == keys.end()) throw std::logic_error("the key " + key.text() + " was not read");
  return *found;
}

const KeyColumn& JobTable::required_column(const JobKey& key, const Origin& origin) const {
  const KeyColumn& found = column(key);
  if (found.present) return found;
  if (key.kind == JobKey::Kind::table) {
    throw InputError(origin, "no job lists the tables that it read",
                     "Export the column referenced_tables too");
  }
  if (key == JobKey{JobKey::Kind::column, "query_hash"}) {
    throw InputError(
        origin, "no job has the hash of its query",
        "Export it, as `bqworth sql jobs` does, or use the key sql for the whole text");
  }
  const bool label = key.kind == JobKey::Kind::label;
  const std::string twin =
      JobKey{label ? JobKey::Kind::column : JobKey::Kind::label, key.name}.text();
  const bool has_twin = std::count(keys_on_offer.begin(), keys_on_offer.end(), twin) > 0;
  throw InputError(
      origin, fmt::format("no job has the {} {}", label ? "label" : "column", in_quotes(key.name)),
      has_twin ? suggestion(twin, keys_on_offer) : suggestion(key.text(), keys_on_offer));
}

}  // namespace bqworth
