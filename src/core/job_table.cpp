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
  if (key.kind == JobKey::Kind::writes) {
    throw InputError(origin, "no job names the table that it wrote",
                     "Export the column destination_table too, as `bqworth sql jobs` does");
  }
  if (key == query_hash_key() || key.kind == JobKey::Kind::query) {
    throw InputError(
        origin, "no job has the hash of its query",
        "Export it, as `bqworth sql jobs` does, or use the key sql for the whole text");
  }
  const bool label = key.kind == JobKey::Kind::label;
  const std::string twin =
      JobKey{label ? JobKey::Kind::column : JobKey::Kind::label, key.name}.text();
  const bool has_twin = std::count(keys_on_offer.begin(), keys_on_offer.end(), twin) > 0;
  if (!label && key.name == "node_id" && !has_twin) {
    throw InputError(origin, "no job has dbt's node_id",
                     "Export the text of the queries too, as dbt names the node in a comment");
  }
  throw InputError(
      origin, fmt::format("no job has the {} {}", label ? "label" : "column", in_quotes(key.name)),
      has_twin ? suggestion(twin, keys_on_offer) : suggestion(key.text(), keys_on_offer));
}

}  // namespace bqworth
