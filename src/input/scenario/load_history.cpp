#include "input/scenario/load_history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "input/jobs/read_jobs.hpp"
#include "pricing/capacity/autoscaler.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/capacity/query_cost.hpp"

namespace bqworth {
namespace {

constexpr Second shortest_history = 600;
// In a reservation that is so full, more load adds only delay, and would look free.
constexpr WallTime most_delay = unit::wall_second * 600;

void load_history(Scenario& scenario, Sources& sources) {
  JobRequest request;
  request.paths = {scenario.history_path};
  request.scripts = ScriptsAs::statements;
  request.details = history_details;
  const JobTable jobs = read_jobs(request, sources);
  const Origin origin{scenario.history_path};

  JobRows rows;
  std::vector<std::string> locations;
  std::size_t unusable = 0;
  for (std::uint32_t row = 0; row < jobs.size(); ++row) {
    const std::string& location = jobs.location[row];
    if (!location.empty()) add_once(locations, location);
    if (!known(jobs.slot_time[row]) || (jobs.slot_time[row] > SlotTime(0) && !is_timed(jobs, row)))
      ++unusable;
    rows.push_back(row);
  }
  // Each location has its own reservation.
  if (locations.size() > 1) {
    if (std::ranges::count(locations, scenario.region) == 0) {
      throw InputError(origin, fmt::format("the history has jobs in {}", listed(locations)),
                       "Say which reservation the query would join with --region");
    }
    std::erase_if(rows, [&](std::uint32_t row) { return jobs.location[row] != scenario.region; });
  }
  const Span period = period_covered(jobs);
  Demand demand = period.empty() ? Demand() : demand_of(jobs, rows, period);
  if (period.seconds() < shortest_history || demand.steps.empty()) {
    throw InputError(origin,
                     "the history does not show ten minutes of jobs with slot time, start and end",
                     "Export one with `bqworth sql jobs`");
  }
  if (replay(demand, scenario.reservation, period).delay.p95 > most_delay) {
    throw InputError(
        origin,
        fmt::format(
            "this history does not fit into {} slots: 5% of its work would wait over ten minutes",
            capacity_of(scenario.reservation)),
        "Give the reservation's real size with max_slots");
  }
  scenario.history =
      std::make_shared<const BusyReservation>(std::move(demand), period, scenario.reservation);
  scenario.notes.push_back(
      {"marginal-cost",
       fmt::format("Under {}, a query costs what it adds to a replay of {} over {:.3g} days, at "
                   "today's volume.{}",
                   scenario.name, counted(rows.size(), "job"),
                   static_cast<double>(period.seconds()) / seconds_a_day,
                   unusable > 0 ? fmt::format(" Left out for lack of slot time or times: {}.",
                                              counted(unusable, "job"))
                                : "")});
}

}  // namespace

void load_histories(std::vector<Scenario>& scenarios, Sources& sources) {
  for (Scenario& scenario : scenarios) {
    if (scenario.slot_cost == SlotCost::history) load_history(scenario, sources);
  }
}

}  // namespace bqworth
