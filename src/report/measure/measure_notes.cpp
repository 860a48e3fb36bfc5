#include <fmt/core.h>

#include "core/text.hpp"
#include "report/figures.hpp"
#include "report/measure/measure_report.hpp"

namespace bqworth {
namespace {

// Adds the note if there are any names, with their list in place of {}.
void note_names(Notes& notes, const char* id, const std::vector<std::string>& names,
                fmt::format_string<std::string> text) {
  if (!names.empty()) notes.push_back({id, fmt::format(text, listed(names, "and", 6))});
}

void add_forecast_notes(Notes& notes, const MeasureResult& result) {
  std::vector<std::string> scripts;
  std::vector<std::string> failed;
  std::vector<std::string> hidden;
  std::string problem;
  for (const MeasureResult::Item& item : result.items) {
    if (item.to_do == 0 || !item.failure.empty() || item.forecast.measured) continue;
    if (item.forecast.script) scripts.push_back(item_title(item));
    if (!item.forecast.problem.empty()) {
      failed.push_back(item_title(item));
      if (problem.empty()) problem = item.forecast.problem;
    } else if (!item.forecast.script && !known(item.forecast.billed)) {
      hidden.push_back(item_title(item));
    }
  }
  note_names(notes, "script-dry-run", scripts,
             "A script's dry run stops at its first DDL statement, loop or call, so these may bill "
             "far more than it shows: {}.");
  note_names(notes, "dry-run-failed", failed,
             "These could not be dry-run, as happens before their tables exist, so their cost is "
             "left out: {}. ");
  if (!failed.empty()) notes.back().text += fmt::format("BigQuery said first: {}", problem);
  note_names(notes, "dry-run-unknown", hidden,
             "No dry run gave the bytes of these, so their cost is left out: {}.");
}

void add_spending_notes(Notes& notes, const MeasureResult& result) {
  if (!result.budget) {
    notes.push_back({"slots-not-forecast",
                     "A dry run gives no slot time, so the cost on a reservation is not known."});
  } else if (result.limits_time) {
    notes.push_back(
        {"slot-budget",
         "On a reservation each job gets the time for which the rest of the budget can pay the "
         "whole reservation, which is 2,000 slots (Standard: 1,600) unless you --set max_slots=N. "
         "A job is also cancelled as its slot time nears what is left."});
  }
  if (result.counted_alone) {
    notes.push_back({"counted-alone",
                     "Each job's slot time counts at no less than it would cost alone on an "
                     "autoscaler, which is likely more than you pay. Give --set overhead=N or "
                     "--set reservation=prepaid if you know better."});
  }
  if (result.jobs_at_cap > 0) {
    notes.push_back({"counted-at-cap",
                     fmt::format("BigQuery did not say what {} used. Such a job counts as the most "
                                 "that its limits allowed, which the suite's max_billed lowers.",
                                 counted(result.jobs_at_cap, "job"))});
  }
  if (result.budget && result.over_budget) {
    notes.push_back(
        {"over-budget", fmt::format("The recorded jobs cost {} more than the budget.",
                                    MoneyText{result.currency}(result.spent - *result.budget))});
  }
  note_names(notes, "open-ended-script", result.open_ended,
             "BigQuery caps each statement of a script that loops or calls, but not their sum, so "
             "these are watched, and cancelled as they near what is left of the budget: {}.");
}

void add_resume_notes(Notes& notes, const MeasureResult& result) {
  if (result.torn_line_dropped)
    notes.push_back(
        {"torn-line", "The last line of the results file was cut off, and is dropped."});
  if (result.jobs_recovered > 0) {
    notes.push_back({"recovered", fmt::format("Fetched from BigQuery, not run again: {} that the "
                                              "results file lacked.",
                                              counted(result.jobs_recovered, "job"))});
  }
  note_names(notes, "split-pass", result.split_passes,
             "A pass was begun earlier and finished now, so its runs did not share the same "
             "conditions, in {}.");
  note_names(notes, "job-may-be-running", result.unsettled,
             "BigQuery did not say how these jobs ended, so they count at their limits: {}. Check "
             "in the console that none still runs. The next run fetches what they cost.");
  if (result.fixtures_left) {
    notes.push_back({"fixtures-left",
                     "The tear-down has not finished, so fixture tables may remain and be billed "
                     "for storage."});
  }
}

}  // namespace

Notes measure_notes(const MeasureResult& result) {
  Notes notes;
  add_forecast_notes(notes, result);
  add_spending_notes(notes, result);
  add_resume_notes(notes, result);
  note_names(notes, "rows-not-checked", result.unchecked,
             "These do not end in a query, or it is recursive, so their rows are not checked: {}.");
  append(notes, result.notes);
  return notes;
}

}  // namespace bqworth
