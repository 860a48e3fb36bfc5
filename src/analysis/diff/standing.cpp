#include "analysis/diff/standing.hpp"

namespace bqworth {
namespace {

constexpr Money no_cost{0};
constexpr Money any_cost{infinity};

struct Ruling {
  Standing standing = Standing::counted;
  ItemGap gap = ItemGap::none;
  bool gap_is_before = false;
  CostPair at_best{};
  CostPair at_worst{};
};

// For an item without a run after the change.
Ruling rule_on_absence(const MatchedItem& item, Money before, const DiffSetting& setting) {
  const Fate fate = item.after.fate;
  if (setting.compared == Compared::spending && (fate == Fate::absent || fate == Fate::cached))
    return known(before) ? Ruling{} : Ruling{Standing::left_out, ItemGap::not_measured};
  if (item.may_be_deleted && before > no_cost)
    return {Standing::left_out, ItemGap::may_be_deleted, false, {before, no_cost}, {}};
  const Sample& usual = item.before.sample;
  const ItemRun& wasted = item.after.wasted;
  const double was = setting.by_bytes ? usual.billed.estimate.mean : usual.slot_time.estimate.mean;
  const double used = setting.by_bytes ? wasted.billed.count() : wasted.slot_time.count();
  const bool has_volume = setting.compared == Compared::runs || item.before.fate == Fate::measured;
  if (has_volume && (item.after.cut_short || used > (known(was) ? was : 0)))
    return {Standing::open, ItemGap::broke_off, false, {}, {no_cost, any_cost}};
  // The cache may hold the answer of an earlier build of the same change.
  if (fate == Fate::cached && !item.same_sql)
    return {Standing::open, ItemGap::not_measured, false, {}, {no_cost, any_cost}};
  return {Standing::left_out, ItemGap::not_measured};
}

// For an item that ran after the change. A cost is unknown on a side that lacks a figure.
Ruling rule_on_runs(const MatchedItem& item, Money before, Money after,
                    const DiffSetting& setting) {
  using enum ItemGap;
  const Side& was = item.before;
  const Side& is = item.after;
  const bool by_runs = setting.compared == Compared::runs;
  if (by_runs && was.fate == Fate::cached && item.same_sql)
    return {Standing::left_out, not_measured, true};

  // The bounds of each side's cost, as far as its figures go.
  const auto least = [&](const Side& side, Money cost) {
    return !known(cost) || (setting.by_bytes && side.may_be_less) ? no_cost : cost;
  };
  const auto most = [&](const Side& side, Money cost) {
    if (!known(cost) || (setting.by_bytes && side.may_be_more)) return any_cost;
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

  if (!known(after)) return open(no_figure, false, best, all_new);
  if (was.fate == Fate::measured && !known(before)) return open(no_figure, true, best, all_new);
  if (setting.before_has_gaps && (was.fate == Fate::absent || (by_runs && was.by_invocation)))
    return open(maybe_not_new, true, {}, all_new);
  if (!by_runs) return {};
  if (item.name.empty()) return open(no_name, false, {}, all_new);
  if (was.fate != Fate::measured && was.fate != Fate::absent)
    return open(not_measured, true, {}, all_new);
  if (was.mixed_statements || is.mixed_statements)
    return open(mixed_statements, !is.mixed_statements, best, worst);
  if (item.lineage == Lineage::resembles) return open(resembles_another, false, best, all_new);
  if (was.builds_table() && is.builds_table() && was.build != is.build) {
    // No incremental run should cost more than the full build did.
    const bool dearer = was.build == Build::full && best.after > best.before;
    return open(unlike_builds, false, dearer ? best : CostPair{}, all_new);
  }
  if (item.unread_view)
    return open(unread_view, false, best,
                setting.readers_selected ? worst : CostPair{no_cost, any_cost});
  if (item.edited_snapshot && is.build == Build::incremental)
    return open(edited_snapshot, false, best, {no_cost, any_cost});
  if (best.before != worst.before || best.after != worst.after)
    return open(only_a_bound, best.after == worst.after, best, worst);
  if (item.lineage == Lineage::edited && after < before)
    return {Standing::counted, guessed_saving, false, {}, {before * -1.0, after * -1.0}};
  return {};
}

Ruling rule_on(const MatchedItem& item, Money before, Money after, const DiffSetting& setting) {
  // A view's readers do its work. They may have grown by as much as its table cost, and those that
  // did not run may grow by anything.
  if (item.before.builds_table() && item.after.build == Build::view && before > no_cost &&
      !(after > no_cost)) {
    return {Standing::open,
            ItemGap::became_view,
            false,
            {before, no_cost},
            {no_cost, setting.only_views_ran ? any_cost : no_cost}};
  }
  return item.after.fate == Fate::measured ? rule_on_runs(item, before, after, setting)
                                           : rule_on_absence(item, before, setting);
}

}  // namespace

PricedItem with_standing(const MatchedItem& item, BilledLine before, BilledLine after,
                         const DiffSetting& setting) {
  const Ruling ruling = rule_on(item, before.cost(), after.cost(), setting);
  return {std::move(before),    std::move(after), ruling.standing, ruling.gap,
          ruling.gap_is_before, ruling.at_best,   ruling.at_worst};
}

}  // namespace bqworth
