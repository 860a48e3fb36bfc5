#include "pricing/temporary_tables.hpp"

namespace bqworth {
namespace {

// BigQuery's own names hold a digest, of 40 digits today.
constexpr std::size_t shortest_digest = 32;

bool is_digest_after(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) && name.size() >= prefix.size() + shortest_digest &&
         name.find_first_not_of("0123456789abcdef", prefix.size()) == std::string_view::npos;
}

}  // namespace

TableUse table_use(std::string_view dataset, std::string_view table) {
  const bool anonymous = table.starts_with("anon");
  // Query results share this dataset with sessions, whose tables get a prefix of their own.
  if (is_digest_after("_", dataset))
    return anonymous ? TableUse::cached_result : TableUse::temporary;
  // Here a table keeps the name that the script gave it, which may be "anonymised".
  if (is_digest_after("_script", dataset) || dataset == "_SESSION") {
    return anonymous && table.size() > shortest_digest ? TableUse::cached_result
                                                       : TableUse::temporary;
  }
  return TableUse::ordinary;
}

}  // namespace bqworth
