// What does this history cost under each way of paying, and who spent it?
#pragma once

#include "analysis/history/bill_verdict.hpp"
#include "analysis/history/slot_trace.hpp"
#include "engine/history_request.hpp"

namespace bqworth {

struct BillRequest {
  // A reservation that the user has, and the scenario that holds its settings.
  struct Held {
    std::string name;
    Setting scenario;
  };

  HistoryRequest history;
  bool by_day = false;  // in place of a key to group by
  std::vector<Held> held = {};
  std::vector<std::string> actual = {};  // exports of the reservations' timeline
  std::optional<Setting> budget = {};    // read in the scenarios' currency
};

struct BillResult {
  History history;
  PriceList prices;
  Sampling sampling;
  std::string grouped_by = {};  // empty when the jobs are not grouped
  bool shares_jobs = false;     // a job is in several groups
  Bill bill = {};
  BillVerdict verdict = {};
  std::vector<std::size_t> groups = {};  // the top spender first
  MoneyPerMonth budget{unknown};
  std::vector<BudgetCheck> checks = {};
  std::optional<SlotTrace> trace = {};
};

BillResult answer(const BillRequest& request, Sources& sources);

}  // namespace bqworth
