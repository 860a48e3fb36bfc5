// Tells the tables that BigQuery keeps for itself, in hidden datasets, from the user's own.
#pragma once

#include <cstdint>
#include <string_view>

namespace bqworth {

enum class TableUse : std::uint8_t {
  ordinary,
  temporary,  // of a script or session: billed at the active rate, without time travel or fail-safe
  cached_result,  // free
};

// Judged from the names. A leading underscore is not enough, as a user's dataset may have one.
TableUse table_use(std::string_view dataset, std::string_view table);

}  // namespace bqworth
