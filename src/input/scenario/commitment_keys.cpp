#include "input/scenario/commitment_keys.hpp"

#include "input/dates.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

bool is_commitment_key(std::string_view key) {
  return key == "committed_spend" || key == "spend_commitment" || key == "commitment_ends";
}

void read_commitments(Scenario& scenario, const Setting& settings) {
  const Setting* amount = settings.find("committed_spend");
  const Setting* term = settings.find("spend_commitment");
  SpendCommitment& spend = scenario.spend;
  if (amount != nullptr) {
    const Distribution hourly = distribution_of(*amount, measure::hourly_rate(), scenario.currency);
    if (!hourly.is_exact()) amount->refuse("is a range", "Give the amount that is due each hour");
    spend.hourly = Money(hourly.mean());
  }
  if (term != nullptr) spend.term = static_cast<Commitment>(term->choice({"none", "1y", "3y"}));
  if (amount != nullptr && spend.hourly > Money(0) && spend.term == Commitment::none) {
    amount->refuse("has no term", "Add spend_commitment = \"1y\" or \"3y\"");
  }
  if (term != nullptr && spend.term != Commitment::none && spend.hourly == Money(0)) {
    term->refuse("has no amount", "Add committed_spend, the amount that is due each hour");
  }

  if (const Setting* ends = settings.find("commitment_ends")) {
    if (spend.term == Commitment::none && scenario.reservation.commitment == Commitment::none) {
      ends->refuse("ends no commitment", "Add committed_slots or committed_spend, or remove it");
    }
    scenario.commitment_ends = date_of(*ends);
  }
}

}  // namespace bqworth
