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

// "materialized views (362 jobs) and BigQuery ML (1 job)"
std::string features_text(const FeatureUse& use);
Note standard_note(const FeatureUse& use);
Note standard_limits_note();  // for a report that advises Standard
Note missing_load_note(Gap missing);
// As `price_notes`, with one note for all the editions that lack a slot price.
Notes history_price_notes(std::vector<PriceAccount> accounts, const PriceList& prices);
// Says so if slot time had to be spread evenly over jobs.
void add_spread_note(Report& report, const History& history);

void add_history(Report& report, const History& history, std::size_t jobs);
// The fields of a replay, in slot-seconds and seconds.
void add_slot_columns(Sheet& sheet, const SlotAccount& slots);
void add_slot_data(Data& data, const SlotAccount& slots);

}  // namespace bqworth
