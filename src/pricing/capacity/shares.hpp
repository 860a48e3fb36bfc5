// Shares a reservation's cost among the loads that caused it.
#pragma once

#include <cstdint>
#include <vector>

#include "pricing/capacity/autoscaler.hpp"

namespace bqworth {

// A second's slots go to the loads in it, by their use. Slots that are only held go to the loads
// of the second that started the hold, and a backlog's to all that arrived while it lasted.
// Standing slots go by each load's use of them, idle ones too.
class CostShares {
 public:
  // `standing_share`, from 0 to 1, is the part of the cost that runs with the clock.
  CostShares(const Demand& demand, const Reservation& reservation, const SlotAccount& account,
             double standing_share);

  // Over all loads of the demand these add up to 1.
  double share_of(const Load& load) const;

 private:
  void index_pieces();
  std::size_t piece_of(Second second) const;

  std::vector<Second> starts_;  // of the pieces of time, in order
  std::vector<double> weight_;  // the share of one unit of work in each piece
  std::vector<double> before_;  // the share of one unit of work a second, up to each piece
  // For every 2^`index_bits_` seconds from the first start, the piece in which they begin.
  std::vector<std::uint32_t> index_;
  int index_bits_ = 0;
};

}  // namespace bqworth
