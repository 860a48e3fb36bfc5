// What every report on a history says of its period, its gaps and its replay.
#pragma once

#include <string>

#include "analysis/history/card.hpp"
#include "pricing/capacity/autoscaler.hpp"
#include "pricing/price_account.hpp"
#include "report/report.hpp"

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
// A sentence for advice from a history that may not be typical; empty if it is.
std::string short_history_sentence(const History& history);
Note standard_limits_note();  // for a report that advises Standard
Note missing_load_note(Gap missing);
// Says so if slot time had to be spread evenly over jobs.
void add_spread_note(Report& report, const History& history);

void add_history(Report& report, const History& history, std::size_t jobs);
// The fields of a replay, in slot-seconds and seconds.
void add_slot_columns(Sheet& sheet, const SlotAccount& slots);
void add_slot_data(Data& data, const SlotAccount& slots);

}  // namespace bqworth
