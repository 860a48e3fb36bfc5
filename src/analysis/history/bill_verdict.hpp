// What a bill says to do, who spent most, and whether it is within a budget.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/history/bill.hpp"
#include "core/gate.hpp"

namespace bqworth {

// Its pointers are to the bill's ways, and are null where there is no such way.
struct BillVerdict {
  enum class Kind : std::uint8_t {
    cheapest,
    keep,
    nothing_to_compare,
    // No way can be called the cheapest:
    jobs_cut,
    jobs_missing,
    figures_missing,
    maximum_too_small,
  };

  Kind kind = Kind::nothing_to_compare;
  const PricedHistory* way = nullptr;       // that it is about
  const PricedHistory* best_fit = nullptr;  // the cheapest scenario that can run the jobs in time
  const PricedHistory* cheapest = nullptr;  // the same, if nothing casts doubt on that
  const PricedHistory* too_slow = nullptr;  // cheaper than `way`, and a larger maximum may fit
  const PricedHistory* lead = nullptr;      // by which groups are ranked: today's, if it is known
  Money saving{unknown};                    // of `way` against today
  bool sure = false;                        // it is advice, from jobs that are typical

  bool is_advice() const { return kind == Kind::cheapest || kind == Kind::keep; }
};

BillVerdict verdict_on(const Bill& bill, const History& history);

// The groups with jobs or cost, the top spender under `lead` first.
std::vector<std::size_t> groups_by_spend(const Bill& bill, const PricedHistory& lead);

struct BudgetCheck : GateCheck {
  enum class Reason : std::uint8_t { no_month, under_a_week, cannot_run, over, incomplete, within };

  const PricedHistory* way = nullptr;
  Reason reason = Reason::no_month;
};

// The projected month must be within the budget under every scenario.
std::vector<BudgetCheck> check_budget(const Bill& bill, const History& history,
                                      MoneyPerMonth budget);

}  // namespace bqworth
