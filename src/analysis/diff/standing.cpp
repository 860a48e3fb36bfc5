#include "analysis/diff/standing.hpp"

#include <array>

namespace bqworth {
namespace {

constexpr Money no_cost{0};
constexpr Money any_cost{infinity};

constexpr CostPair any_rise{no_cost, any_cost};

ItemGap gap_without_run(const Side& side) {
  constexpr std::array by_fate{ItemGap::not_run, ItemGap::none,   ItemGap::idle,
                               ItemGap::skipped, ItemGap::failed, ItemGap::cached};
  return by_fate.at(static_cast<std::size_t>(side.fate));
}

ItemGap gap_without_figure(const Side& side, bool by_bytes) {
  if (side.if_no_figure != ItemGap::none && !(by_bytes && side.if_no_figure == ItemGap::dry_run))
    return side.if_no_figure;
  if (by_bytes) return ItemGap::no_bytes;
  return side.sample.slot_time.runs == 0 ? ItemGap::no_slot_time : ItemGap::no_wall_clock;
}

// For an item without a run after the change.
Ruling rule_on_absence(const MatchedItem& item, Money before, const SideFacts& sides,
                       bool by_bytes) {
  const Fate fate = item.after.fate;
  if (sides.compared == Compared::spending && (fate == Fate::absent || fate == Fate::cached))
    return known(before) ? Ruling{} : Ruling{Standing::left_out, gap_without_run(item.after)};
  if (item.may_be_deleted && before > no_cost)
    return {Standing::left_out, ItemGap::may_be_deleted, false, {before, no_cost}, {}};
  const Sample& usual = item.before.sample;
  const ItemRun& wasted = item.after.wasted;
  const double was = by_bytes ? usual.billed.estimate.mean : usual.slot_time.estimate.mean;
  const double used = by_bytes ? wasted.billed.count() : wasted.slot_time.count();
  const bool has_volume = sides.compared == Compared::runs || item.before.fate == Fate::measured;
  if (has_volume && (item.after.cut_short || used > (known(was) ? was : 0)))
    return {Standing::open, ItemGap::broke_off, false, {}, any_rise};
  // The cache may hold the answer of an earlier build of the same change.
  if (fate == Fate::cached && !item.same_sql)
    return {Standing::open, gap_without_run(item.after), false, {}, any_rise};
  return {Standing::left_out, gap_without_run(item.after)};
}

// For an item that ran after the change.
Ruling rule_on_runs(const MatchedItem& item, Money before, Money after, const SideFacts& sides,
                    bool by_bytes) {
  using enum ItemGap;
  const Side& was = item.before;
  const Side& is = item.after;
  const bool by_runs = sides.compared == Compared::runs;
  if (by_runs && was.fate == Fate::cached && item.same_sql)
    return {Standing::left_out, gap_without_run(was), true};

  // The bounds of each side's cost, as far as its figures go.
  const auto least = [&](const Side& side, Money cost) {
    return !known(cost) || (by_bytes && side.may_be_less) ? no_cost : cost;
  };
  const auto most = [&](const Side& side, Money cost) {
    if (!known(cost) || (by_bytes && side.may_be_more)) return any_cost;
    // All of its jobs may be one run.
    const bool unparted = by_runs && (side.mixed_statements || item.name.empty());
    return unparted ? cost * static_cast<double>(side.runs.size()) : cost;
  };
  const CostPair best{was.fate == Fate::measured ? most(was, before) : no_cost, least(is, after)};
  const CostPair worst{least(was, before), most(is, after)};
  const CostPair all_new{no_cost, worst.after};
  const auto open = [](ItemGap gap, bool is_before, CostPair at_best, CostPair at_worst) {
    return Ruling{Standing::open, gap, is_before, at_best, at_worst};
  };

  if (!known(after)) return open(gap_without_figure(is, by_bytes), false, best, all_new);
  if (was.fate == Fate::measured && !known(before))
    return open(gap_without_figure(was, by_bytes), true, best, all_new);
  if (sides.before_has_gaps && (was.fate == Fate::absent || (by_runs && was.by_invocation)))
    return open(no_baseline, false, {}, all_new);
  if (!by_runs) return {};
  if (item.name.empty()) return open(no_name, false, {}, all_new);
  if (was.fate != Fate::measured && was.fate != Fate::absent)
    return open(gap_without_run(was), true, {}, all_new);
  if (was.mixed_statements || is.mixed_statements)
    return open(mixed_statements, !is.mixed_statements, best, worst);
  if (item.lineage == Lineage::resembles)
    return open(sides.by_hash() ? new_or_rewritten : new_or_renamed, false, best, all_new);
  if (was.builds_table() && is.builds_table() && was.build != is.build) {
    // No incremental run should cost more than the full build did.
    const bool dearer = was.build == Build::full && best.after > best.before;
    return open(is.build == Build::full ? incremental_then_full : full_then_incremental, false,
                dearer ? best : CostPair{}, all_new);
  }
  if (item.unread_view)
    return open(unread_view, false, best, sides.readers_selected ? worst : any_rise);
  if (item.edited_snapshot && is.build == Build::incremental)
    return open(edited_snapshot, false, best, any_rise);
  if (best.before != worst.before || best.after != worst.after) {
    const bool in_before = best.after == worst.after;
    return open((in_before ? was : is).may_be_less ? upper_bound : lower_bound, in_before, best,
                worst);
  }
  if (item.lineage == Lineage::edited && after < before)
    return {Standing::counted, guessed_saving, false, {}, {before * -1.0, after * -1.0}};
  return {};
}

}  // namespace

Ruling rule_on(const MatchedItem& item, CostPair costs, const SideFacts& sides, bool by_bytes) {
  const auto [before, after] = costs;
  // A view's readers do its work. They may have grown by as much as its table cost, and those that
  // did not run may grow by anything.
  if (item.before.builds_table() && item.after.build == Build::view && before > no_cost &&
      !(after > no_cost))
    return {Standing::open,
            ItemGap::became_view,
            false,
            {before, no_cost},
            sides.only_views_ran ? any_rise : CostPair{}};
  return item.after.fate == Fate::measured ? rule_on_runs(item, before, after, sides, by_bytes)
                                           : rule_on_absence(item, before, sides, by_bytes);
}

}  // namespace bqworth
