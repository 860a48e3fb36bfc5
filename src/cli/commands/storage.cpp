#include "analysis/storage/storage.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "input/exports/stored_tables.hpp"
#include "report/storage/storage_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_storage(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.empty()) {
    throw InputError({}, "storage needs a file of tables",
                     "`bqworth sql storage` prints the command that exports one");
  }
  ScenarioRequest scenarios = scenario_request(arguments);
  scenarios.defaults = {"on-demand"};
  if (scenarios.asked_for.size() > 1) {
    scenarios.asked_for.back().refuse("is a second scenario",
                                      "Give the one with your storage prices");
  }
  const PricingContext pricing = load_pricing(scenarios, invocation.sources);
  std::optional<Period> window;
  if (arguments.has("time-travel-days")) {
    window = unit::day * static_cast<double>(whole_number(arguments, "time-travel-days", 2, 7, 7));
  }
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, 20);
  Simulator simulator({});
  return storage_report(
      compare_storage(read_stored_tables(paths, invocation.sources), window, pricing, simulator),
      pricing.prices, top, invocation.extras);
}

}  // namespace

Command storage_command() {
  return {"storage",
          "TABLES...",
          "Logical or physical billing, dataset by dataset?",
          "TABLES are INFORMATION_SCHEMA.TABLE_STORAGE rows, as from `bqworth sql storage`; - is "
          "standard input.",
          {"bqworth storage storage.csv", "bqworth storage storage.csv --time-travel-days 2"},
          {{"Storage",
            {{"time-travel-days", "N", "price physical billing with this window, from 2 to 7"},
             {"top", "N", "datasets to show; JSON has them all (default: 20)"}}},
           pricing_options(),
           output_options()},
          perform_storage};
}

}  // namespace bqworth
