// Job files of every source, through the mapping of fields to the table and on to a replay.
#include <algorithm>
#include <cmath>
#include <sstream>

#include "analysis/history/costing.hpp"
#include "core/job_table.hpp"
#include "input/jobs/read_jobs.hpp"
#include "targets.hpp"

namespace bqworth::fuzz {
namespace {

void check_table(const JobTable& table) {
  std::size_t rows = table.size();
  for (const auto& reason : table.account.left_out) rows += reason.count;
  require(rows == table.account.rows, "every row is accounted for");
  const auto sound = [](auto figure) {
    return !known(figure) || (figure.count() >= 0 && std::isfinite(figure.count()));
  };
  require(std::ranges::all_of(table.slot_time, sound) && std::ranges::all_of(table.billed, sound) &&
              std::ranges::all_of(table.elapsed, sound),
          "a meter is unknown, or finite and not negative");
  for (std::size_t row = 0; row < table.start.size(); ++row)
    require(!(table.end[row] < table.start[row]), "no job ends before it starts");
  for (const KeyColumn& key : table.keys)
    require(key.cells.ids.size() == table.size(), "a key has a cell for each job");
}

void check_history(const JobTable& table) {
  const History history(table, {});
  JobTotals totals;
  for (const std::uint32_t row : history.ended) totals.add(table, row);
  for (auto& [location, rows] : history.pools()) {
    const Pool pool(history, location, std::move(rows));
    const SlotAccount account = replay(pool.demand, {.maximum = 2000}, history.period);
    require(account.charged() >= account.used, "no less is charged than was used");
  }
}

}  // namespace

void job_records(std::string_view input) {
  const unsigned choice = take_choice(input);
  Sources sources;
  sources.add("jobs", std::string(input));
  JobRequest request;
  request.paths = {"jobs"};
  if (choice % 2 == 1) {
    request.scripts = ScriptsAs::statements;
    request.details = history_details;
  }
  request.details.shuffle = true;
  if (choice / 2 % 2 == 1) {
    for (const char* key : {"label:team", "table", "variant", "query", "job_type", "priority"})
      request.keys.push_back(JobKey::parse(key, {}));
    request.keys.push_back({JobKey::Kind::stages, "plan_steps"});
    request.keys.push_back({JobKey::Kind::records, "plan_records"});
  }
  const JobTable table = read_jobs(request, sources);
  check_table(table);
  if (request.details.history) check_history(table);
}

}  // namespace bqworth::fuzz
