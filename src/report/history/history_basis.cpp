#include "report/history/history_basis.hpp"

#include <fmt/core.h>

#include "core/job_table.hpp"
#include "core/text.hpp"
#include "pricing/feature.hpp"
#include "report/basis.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

std::string length_text(Period length) {
  if (length < unit::hour / 60) return shown(unit::wall_hour * length.in(unit::hour));
  return length >= unit::month ? figure(length.in(unit::day)) + " days" : shown(length);
}

}  // namespace

std::string for_period(const History& history) {
  return history.period.empty() ? "" : " for " + length_text(history.billed_time().length());
}

std::string slot_hours(SlotTime time) { return figure(time.in(unit::slot_hour)); }

std::string wait_text(WallTime wait) {
  if (wait == WallTime(0)) return "none";
  return wait == WallTime(infinity) ? "over a day" : shown(wait);
}

std::string group_name(const std::string& name) {
  return name.empty() ? std::string(no_value) : name;
}

Note lacking_note(Rate compute, const FeatureUse& lacks) {
  std::vector<std::string> parts;
  for (const auto& [feature, jobs] : lacks) {
    parts.push_back(fmt::format("{} ({})", title_of(feature), counted(jobs, "job")));
  }
  if (compute == Rate::on_demand)
    return {"on-demand-lacks",
            fmt::format("On demand is ruled out: it refuses {}.", listed(parts))};
  return {"standard-lacks", fmt::format("Standard is ruled out: it lacks {}.", listed(parts))};
}

std::string quota_sentence(int quota) {
  return fmt::format(
      "It needs more than the location's default quota of {} slots: ask Google to raise it first.",
      figure(quota));
}

std::string unsure_sentence(const History& history) {
  if (history.may_lack_jobs()) return "Jobs may be missing: export them all before you move.";
  return history.coverage.is_representative() || !history.coverage.obstacle.empty()
             ? "These jobs may not be typical, as no month can be projected from them."
             : "This is under a week of jobs, which may not be typical: price a month before you "
               "move.";
}

void add_unseen_limits_note(Notes& notes, Rate compute) {
  if (allows(compute, Feature::bi_engine)) return;
  add_once(notes, Note{"standard-limits",
                       "Standard has no BI Engine, BigQuery ML, row or column security, "
                       "customer-managed keys or "
                       "VPC Service Controls, and a history does not show all use of them."});
}

Note missing_load_note(UnpricedJobs missing) {
  return {"unknown-slots",
          fmt::format(
              "The slot time of {}{}, or the seconds in which it was used, is not known. Costs on "
              "capacity leave that work out.",
              counted(missing.jobs, "job"),
              missing.share > 0 ? fmt::format(" ({} of the work)", percent(missing.share)) : "")};
}

void add_spread_note(Report& report, const History& history) {
  const JobTable& table = history.table;
  if (!table.timeline.empty() || !table.progress.empty() || table.form.front() != RowForm::job)
    return;
  report.notes.push_back({"even-spread",
                          "Assumed: each job used its slots evenly from start to end. That hides "
                          "its peaks, so capacity may cost more and work may wait longer. The "
                          "exports from `bqworth sql` show them."});
}

void add_history(Report& report, const History& history, std::size_t jobs) {
  add_input(report, history.account, jobs, "job");
  if (history.period.empty()) {
    report.data.set("period", Data());
    return;
  }
  const std::string from = moment_text(history.period.start);
  const std::string to = moment_text(history.period.end);
  report.data.set("period", Data::object()
                                .set("from", from)
                                .set("to", to)
                                .set("days", history.period.length().in(unit::day))
                                .set("projected_from_days", history.represents.in(unit::day)));
  report.basis.push_back(fmt::format("Period: {} to {}.", from, to));
  if (!known(history.represents)) return;
  const bool differs = std::abs(history.represents.in(history.period.length()) - 1) > 0.005;
  report.basis.push_back(
      differs ? fmt::format("A month is 730 hours, projected from the {} that the files cover.",
                            length_text(history.represents))
              : "A month is 730 hours.");
}

Columns<SlotAccount> slot_columns(const std::string& delay_heading) {
  using Slots = const SlotAccount&;
  Columns<SlotAccount> columns;
  const auto add_seconds = [&](const char* key, auto time) {
    columns
        .add(key, "",
             [time](Slots slots) { return std::invoke(time, slots).in(unit::slot_second); })
        .not_in_sheet();
  };
  add_seconds("charged_slot_seconds", &SlotAccount::charged);
  add_seconds("used_slot_seconds", &SlotAccount::used);
  add_seconds("rounding_slot_seconds", &SlotAccount::rounding);
  add_seconds("hold_slot_seconds", &SlotAccount::hold);
  add_seconds("idle_slot_seconds", &SlotAccount::idle);
  add_seconds("autoscaled_slot_seconds", &SlotAccount::autoscaled);
  columns.add("overhead", "", &SlotAccount::overhead).not_in_sheet();
  columns.add("used_slot_hours", "", [](Slots slots) { return slots.used.in(unit::slot_hour); })
      .not_in_json();
  columns
      .add("charged_slot_hours", "",
           [](Slots slots) { return slots.charged().in(unit::slot_hour); })
      .not_in_json();
  columns
      .add("p95", delay_heading, [](Slots slots) { return slots.delay.p95.in(unit::wall_second); })
      .inside("delay_seconds")
      .in_sheet_as("delay_p95_seconds")
      .shown_as([](Slots slots) { return wait_text(slots.delay.p95); });
  columns.add("longest", "", [](Slots slots) { return slots.delay.longest.in(unit::wall_second); })
      .inside("delay_seconds")
      .not_in_sheet();
  return columns;
}

}  // namespace bqworth
