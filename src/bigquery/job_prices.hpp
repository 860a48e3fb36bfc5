// What a job costs on the meter that it runs on, by the billing rules of every other command.
#pragma once

#include <string>
#include <vector>

#include "analysis/pricing_context.hpp"
#include "pricing/job_charge.hpp"

namespace bqworth::bigquery {

class JobPrices {
 public:
  // Throws if there is no on-demand price, or if the scenarios' currencies differ.
  JobPrices(const PricingContext& pricing, std::string_view location);

  Money of_bytes(Bytes billed, Work work);
  // The cost of a job on a reservation. `edition` may be empty. Unknown if slots have no price.
  Money of_slots(const std::string& edition, SlotTime slot_time, WallTime elapsed);
  // The slot time of a job that fills that reservation for so long.
  SlotTime most_slot_time(const std::string& edition, WallTime elapsed);

  // Whether the user has said that the project runs on a reservation.
  bool expects_slots() const { return expects_slots_; }
  // Whether a job was counted as if it ran alone, as no overhead was given.
  bool counted_alone() const { return counted_alone_; }
  // Whole sentences on why slot time has no price.
  std::string why_unpriced(const std::string& edition);
  const Currency& currency() const { return accounts_.front().scenario.currency; }
  std::vector<PriceAccount> accounts_used() const;

 private:
  PriceAccount* slot_account(const std::string& edition);
  Money charged(PriceAccount& account, SlotCost slot_cost, const Usage& usage, Work work);

  const PriceList& prices_;
  std::string location_;
  std::vector<PriceAccount> accounts_;  // the first is on demand
  bool expects_slots_ = false;
  bool counted_alone_ = false;
};

}  // namespace bqworth::bigquery
