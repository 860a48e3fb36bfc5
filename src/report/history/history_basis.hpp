// What every report on a history says of its period, its gaps and its replay.
#pragma once

#include <string>

#include "analysis/history/job_totals.hpp"
#include "pricing/capacity/autoscaler.hpp"
#include "pricing/price_account.hpp"
#include "report/columns.hpp"

namespace bqworth {

// " for 30 days", to follow a cost; empty for a history without times.
std::string for_period(const History& history);
std::string slot_hours(SlotTime time);  // the figure alone
std::string wait_text(WallTime wait);   // "none", "4 s"
std::string group_name(const std::string& name);

// Why a way of paying is ruled out. `lacks` is not empty.
Note lacking_note(Rate compute, const FeatureUse& lacks);
// A sentence for advice that needs more slots than a project gets unasked.
std::string quota_sentence(int quota);
// Why advice from this history is not sure.
std::string unsure_sentence(const History& history);
// For a report that advises an edition which lacks things that a history does not show.
void add_unseen_limits_note(Notes& notes, Rate compute);
Note missing_load_note(UnpricedJobs missing);
// Says so if slot time had to be spread evenly over jobs.
void add_spread_note(Report& report, const History& history);

void add_history(Report& report, const History& history, std::size_t jobs);
// The figures of a replay. Text shows only the delay, if it is given a heading.
Columns<SlotAccount> slot_columns(const std::string& delay_heading);

}  // namespace bqworth
