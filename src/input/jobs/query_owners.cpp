#include "input/jobs/query_owners.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bqworth::jobs {
namespace {

// "shop.orders +2" for that table and two more.
std::string owner_text(const JobKey& key, const std::string& cell) {
  const std::vector<std::string_view> values = key.values_in(cell);
  if (values.empty()) return "";
  std::string_view first = values.front();
  while (key.holds_tables() && std::ranges::count(first, '.') > 1)
    first.remove_prefix(first.find('.') + 1);
  return values.size() > 1 ? fmt::format("{} +{}", first, values.size() - 1) : std::string(first);
}

}  // namespace

std::vector<JobKey> owner_keys() {
  return {{JobKey::Kind::column, "node_id"},
          {JobKey::Kind::writes, "writes"},
          {JobKey::Kind::table, ""}};
}

std::map<std::string, std::string> query_owners(const JobTable& table) {
  const TextColumn& hashes = table.column(query_hash_key()).cells;
  std::vector<std::string> owners(hashes.values.size());
  for (const JobKey& key : owner_keys()) {
    // The first in the alphabet, so that the order of the jobs does not matter.
    const TextColumn& cells = table.column(key).cells;
    std::vector<const std::string*> least(owners.size());
    for (std::size_t job = 0; job < table.size(); ++job) {
      const std::string& cell = cells[job];
      const std::string*& held = least[hashes.ids[job]];
      if (!cell.empty() && held != &cell && (held == nullptr || cell < *held)) held = &cell;
    }
    for (std::size_t id = 0; id < owners.size(); ++id) {
      if (owners[id].empty() && least[id] != nullptr) owners[id] = owner_text(key, *least[id]);
    }
  }
  std::map<std::string, std::string> by_hash;
  for (std::size_t id = 0; id < owners.size(); ++id)
    by_hash.emplace(hashes.values[id], std::move(owners[id]));
  return by_hash;
}

}  // namespace bqworth::jobs
