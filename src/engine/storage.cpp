#include "engine/storage.hpp"

#include "engine/request_parts.hpp"
#include "input/exports/stored_tables.hpp"

namespace bqworth {

StorageResult answer(const StorageRequest& request, Sources& sources) {
  if (const std::vector<Setting>& named = request.scenarios.asked_for; named.size() > 1)
    named.back().refuse("is a second scenario", "Give the one with your storage prices");
  const PricingContext pricing =
      load_pricing(request.scenarios.with_defaults({"on-demand"}), sources);
  return compare_storage(read_stored_tables(request.paths, sources), request.window, pricing);
}

}  // namespace bqworth
