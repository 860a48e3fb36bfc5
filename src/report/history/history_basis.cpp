#include "report/history/history_basis.hpp"

#include <fmt/core.h>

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

std::string short_history_sentence(const History& history) {
  if (history.is_representative()) return "";
  return history.coverage.is_representative() || !history.coverage.obstacle.empty()
             ? "These jobs may not be typical, as no month can be projected from them."
             : "This is under a week of jobs, which may not be typical: price a month before you "
               "move.";
}

Note standard_limits_note() {
  return {
      "standard-limits",
      "Standard has no BI Engine, BigQuery ML, row or column security, customer-managed keys or "
      "VPC Service Controls, and a history does not show all use of them."};
}

Note missing_load_note(Gap missing) {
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

void add_slot_columns(Sheet& sheet, const SlotAccount& slots) {
  sheet.set("used_slot_hours", Entry::Kind::number, slots.used.in(unit::slot_hour))
      .set("charged_slot_hours", Entry::Kind::number, slots.charged().in(unit::slot_hour))
      .set("delay_p95_seconds", Entry::Kind::number, slots.delay.p95.in(unit::wall_second));
}

void add_slot_data(Data& data, const SlotAccount& slots) {
  const auto seconds = [](SlotTime time) { return time.in(unit::slot_second); };
  data.set("charged_slot_seconds", seconds(slots.charged()))
      .set("used_slot_seconds", seconds(slots.used))
      .set("rounding_slot_seconds", seconds(slots.rounding))
      .set("hold_slot_seconds", seconds(slots.hold))
      .set("idle_slot_seconds", seconds(slots.idle))
      .set("autoscaled_slot_seconds", seconds(slots.autoscaled))
      .set("overhead", slots.overhead())
      .set("delay_seconds", Data::object()
                                .set("p95", slots.delay.p95.in(unit::wall_second))
                                .set("longest", slots.delay.longest.in(unit::wall_second)));
}

}  // namespace bqworth
