#include "engine/storage.hpp"

#include "cli/common_options.hpp"
#include "cli/output.hpp"
#include "report/storage/storage_report.hpp"

namespace bqworth {
namespace {

Command::Result perform_storage(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.operands().empty()) {
    throw InputError({}, "storage needs a file of tables",
                     "`bqworth sql storage` prints the command that exports one");
  }
  StorageRequest request{arguments.operands(), scenario_request(arguments)};
  if (arguments.has("time-travel-days")) {
    request.window =
        unit::day * static_cast<double>(whole_number(arguments, "time-travel-days", 2, 7, 7));
  }
  const std::size_t top = whole_number(arguments, "top", 1, 1'000'000, 20);
  return storage_report(answer(request, invocation.sources), top, invocation.extras);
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
