#include "analysis/pricing_context.hpp"

#include "core/text.hpp"

namespace bqworth {

std::vector<PriceAccount> PricingContext::accounts() const {
  std::vector<PriceAccount> result;
  result.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) result.push_back({scenario, {}});
  return result;
}

Notes settle_query_prices(const std::vector<PriceAccount>& accounts, const PriceList& prices) {
  require_prices(accounts, prices);
  Notes notes = price_notes(accounts, prices);
  for (const auto& [scenario, used] : accounts) {
    if (scenario.free_tier) {
      add_once(notes, Note{"free-tier-not-applied",
                           "The free tier belongs to the whole billing account, so it is not "
                           "taken off the cost of these queries."});
    }
    if (scenario.slot_cost == SlotCost::prepaid) {
      notes.push_back({"prepaid", scenario.name + " runs on slots that are paid for anyway, so "
                                                  "slot time costs no cash while they have room."});
    }
    const bool standing = scenario.reservation.baseline > 0 || scenario.reservation.committed > 0;
    if (standing &&
        (scenario.slot_cost == SlotCost::dedicated || scenario.slot_cost == SlotCost::history)) {
      notes.push_back(
          {"baseline-is-free", "Under " + scenario.name +
                                   ", baseline and committed slots are paid for anyway, so work "
                                   "that fits into them costs no cash."});
    }
    if (standing && used.overhead) {
      add_once(notes, Note{"baseline-not-applied",
                           "Baseline and committed slots are paid for whatever these queries do, "
                           "so their slot time is priced as autoscaled slots."});
    }
  }
  return notes;
}

}  // namespace bqworth
