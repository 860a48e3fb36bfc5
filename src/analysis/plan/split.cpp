#include "analysis/plan/split.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "core/job_table.hpp"
#include "pricing/billable_bytes.hpp"
#include "pricing/capacity/job_load.hpp"
#include "pricing/feature.hpp"

namespace bqworth {
namespace {

// The most rows to replay in all. Each split costs its rows, and about 2,000 more for its search.
constexpr std::size_t split_effort = 6'000'000;
constexpr std::size_t fewest_splits = 16;

class Splitter {
 public:
  Splitter(const History& history, const TextColumn& column, const Pool& pool,
           const std::vector<Money>& on_demand, const std::vector<Offer>& offers,
           SearchLimits limits)
      : history_(history),
        column_(column),
        pool_(pool),
        offers_(offers),
        limits_(limits),
        budget_(std::max(split_effort / (pool.rows.size() + 2000), fewest_splits)) {
    limits_.effort /= std::min(budget_, std::size_t{200});
    describe_groups(on_demand);
  }

  Split run() {
    const std::size_t count = free_.size();
    best_.tried_all = count < 20 && (std::size_t{1} << count) <= budget_;
    if (best_.tried_all) {
      for (std::size_t bits = 0; bits < std::size_t{1} << count; ++bits) {
        consider([&](std::size_t place) { return (bits >> place & 1U) != 0; });
      }
    } else {
      try_cuts();
      try_moves();
    }
    for (const std::uint32_t id : order_) {
      best_.groups.push_back(groups_[id]);
      best_.groups.back().reserved = !best_choice_.empty() && best_choice_[id];
    }
    return std::move(best_);
  }

 private:
  void describe_groups(const std::vector<Money>& on_demand) {
    const JobTable& table = history_.table;
    for (std::size_t id = 0; id < column_.values.size(); ++id) {
      groups_.push_back({column_.values[id], on_demand[id]});
    }
    std::vector<ExactSum> slot_ms(groups_.size());
    for (const std::uint32_t row : pool_.rows)
      slot_ms[column_.ids[row]].add(table.slot_time[row].count());
    for (const std::uint32_t row : history_.ended) {
      SplitGroup& group = groups_[column_.ids[row]];
      group.features.add(features_of(table, row));
      if (!known(billable_bytes(table, row)) || !allows(Rate::on_demand, group.features))
        group.on_demand = Money(unknown);
    }
    for (std::uint32_t id = 0; id < groups_.size(); ++id) {
      groups_[id].slot_time = SlotTime(slot_ms[id].value());
      if (groups_[id].slot_time > SlotTime(0) || groups_[id].on_demand != Money(0))
        order_.push_back(id);
    }
    std::ranges::sort(order_, {}, [&](std::uint32_t id) {
      const double rate = (groups_[id].on_demand / groups_[id].slot_time).count();
      return std::tuple(known(rate) ? -rate : -infinity, std::string_view(groups_[id].name));
    });
    std::ranges::copy_if(order_, std::back_inserter(free_),
                         [&](std::uint32_t id) { return known(groups_[id].on_demand); });
  }

  // Reserves the groups that are dearest on demand, up to cuts that are spread evenly by slot time.
  void try_cuts() {
    std::vector<SlotTime> before{SlotTime(0)};
    for (const std::uint32_t id : free_) before.push_back(before.back() + groups_[id].slot_time);
    const std::size_t cuts = budget_ / 2;
    for (std::size_t i = 0; i <= cuts; ++i) {
      const SlotTime wanted = before.back() * (static_cast<double>(i) / static_cast<double>(cuts));
      auto cut =
          static_cast<std::size_t>(std::ranges::lower_bound(before, wanted) - before.begin());
      if (free_.size() <= cuts || i == cuts) cut = i == cuts ? free_.size() : i;
      consider([&](std::size_t place) { return place < cut; });
    }
  }

  // Moves one group at a time, the largest first, while that helps.
  void try_moves() {
    std::vector<std::uint32_t> largest = free_;
    std::ranges::stable_sort(largest, std::greater(),
                             [&](std::uint32_t id) { return groups_[id].slot_time; });
    for (Money before(infinity); best_.cost < before;) {
      before = best_.cost;
      for (const std::uint32_t moved : largest) {
        if (tried_.size() >= budget_) return;
        consider([&](std::size_t place) {
          return best_choice_[free_[place]] != (free_[place] == moved);
        });
      }
    }
  }

  // `is_reserved` takes a place in `free_`.
  void consider(const auto& is_reserved) {
    std::vector<bool> reserved(groups_.size(), true);
    for (std::size_t place = 0; place < free_.size(); ++place)
      reserved[free_[place]] = is_reserved(place);
    if (!tried_.insert(reserved).second) return;

    Money cost(0);
    std::vector<Offer> offers = offers_;
    bool any_reserved = false;
    for (const std::uint32_t id : order_) {
      any_reserved = any_reserved || reserved[id];
      if (!reserved[id]) cost += groups_[id].on_demand;
      if (!reserved[id]) continue;
      std::erase_if(
          offers, [&](const Offer& offer) { return !allows(offer.edition, groups_[id].features); });
    }
    if (cost >= best_.cost) return;
    std::optional<PricedReservation> purchase;
    if (any_reserved) {
      JobRows rows;
      std::ranges::copy_if(pool_.rows, std::back_inserter(rows),
                           [&](std::uint32_t row) { return reserved[column_.ids[row]]; });
      const Demand demand = demand_of(history_.table, rows, history_.period);
      const std::vector<PricedReservation> kinds =
          Search(demand, history_.billed_time(), limits_).best_of_each_kind(offers);
      if (kinds.empty()) return;
      purchase = kinds.front();
      cost += kinds.front().cost;
    }
    if (cost >= best_.cost) return;
    best_.cost = cost;
    best_.purchase = purchase;
    best_choice_ = std::move(reserved);
  }

  const History& history_;
  const TextColumn& column_;
  const Pool& pool_;
  const std::vector<Offer>& offers_;
  SearchLimits limits_;
  std::size_t budget_;  // the most splits to try
  std::vector<SplitGroup> groups_;
  std::vector<std::uint32_t> order_;  // of the groups that cost anything
  std::vector<std::uint32_t> free_;   // those of them that may go either way
  std::set<std::vector<bool>> tried_;
  std::vector<bool> best_choice_;
  Split best_;
};

}  // namespace

Split best_split(const History& history, const TextColumn& groups, const Pool& pool,
                 const std::vector<Money>& on_demand, const std::vector<Offer>& offers,
                 SearchLimits limits) {
  return Splitter(history, groups, pool, on_demand, offers, limits).run();
}

}  // namespace bqworth
