// The verdict of --fail-above, in words.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

// "+$6.25 a run (+50%)"
std::string signed_change(const DiffView& view, std::size_t scenario) {
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  return in_words(
      {with_sign(view.money(scenario)(total.change.value)),
       known(total.relative.value) ? with_sign(percent(total.relative.value.count())) : ""},
      view.period());
}

std::string limit_text(const DiffView& view, std::size_t scenario) {
  const IncreaseLimit& limit = view.request.limit;
  std::vector<std::string> parts;
  if (limit.share) parts.push_back(percent(limit.share->count()));
  if (limit.amount) parts.push_back(view.money(scenario)(*limit.amount).append(view.period()));
  return listed(parts);
}

// With two limits, an increase may be above one of them.
std::string within_text(const DiffView& view, std::size_t scenario) {
  const IncreaseLimit& limit = view.request.limit;
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  if (limit.share && limit.amount) {
    const std::string share = percent(limit.share->count());
    const std::string amount = view.money(scenario)(*limit.amount).append(view.period());
    const bool over_amount = total.change.value > *limit.amount;
    if (over_amount || total.after > total.before * (1 + limit.share->count())) {
      return fmt::format("above {} but within {}, and it takes both to fail",
                         over_amount ? amount : share, over_amount ? share : amount);
    }
  }
  return "within the limit of " + limit_text(view, scenario);
}

std::string gaps_and_fixes(const DiffView& view, std::size_t scenario) {
  std::string text;
  for (const GapText& gap : gap_texts(view, scenario))
    text += fmt::format(" {} {}", gap.what, gap.fix);
  return text;
}

// Goes on from "Under on-demand, ".
std::string verdict_text(const DiffView& view, std::size_t scenario, DiffVerdict::Reason reason) {
  using enum DiffVerdict::Reason;
  const DiffTotal& total = view.result.scenarios[scenario].judged();
  const VolumeMisses& misses = view.result.volume_misses;
  const std::string limit = limit_text(view, scenario);
  const std::string change = known(total.change.value) ? signed_change(view, scenario) : "";
  const double sure = view.sampling.confidence;
  const auto odds = [&](double most) {
    return chance(std::min(total.as_counted.chance_above, most));
  };
  const std::string broken = broken_sentence(view, scenario);
  switch (reason) {
    case within_limit:
      return fmt::format("{} is {}.{}", change, within_text(view, scenario),
                         broken.empty() ? "" : " Not counted: " + broken + ".");
    case within_limit_at_worst:
      return fmt::format("the change is within the limit of {}, even at the most that it could be.",
                         limit);
    case not_surely_above:
      return fmt::format(
          "{} is above the limit of {} with a chance of only {}; it takes {} to fail.", change,
          limit, odds(sure - 0.01), percent(sure));
    case nothing_ran:
      return "nothing can have risen, as dbt ran no query.";
    case surely_above:
      return fmt::format("{} is above the limit of {}{}.", change, limit,
                         total.change.low < total.change.high ? ", " + odds(0.999) + " sure" : "");
    case surely_above_at_best:
      return fmt::format(
          "the change is above the limit of {}, even at the least that it could be.{}", limit,
          gaps_and_fixes(view, scenario));
    case same_run:
      return "both sides are the same run. Give the results of the changed code as AFTER.";
    case nothing_compared:
      return fmt::format("nothing was measured that can be compared{}.",
                         broken.empty()
                             ? ". Check that both sides hold jobs that ran to the end"
                             : ", as " + broken + ". Run the gate on a build that works");
    case missing_volume:
      return fmt::format("no volume is given for {}. Add it, or a volume for \"*\".",
                         listed(misses.without_volume, "or", items_named));
    case unused_volume:
      return fmt::format(
          "the file of volumes has {}, which no item is called, so an item may have the volume of "
          "\"*\" by mistake. Correct or remove each such name.",
          listed(misses.unused_names, "and", items_named));
    case short_history:
      return "a month cannot be told from less than a week. Export seven days or more a side.";
    case depends_on_gaps:
      return fmt::format("the change could be above the limit of {}.{}", limit,
                         gaps_and_fixes(view, scenario));
    case depends_on_deletions: {
      std::vector<std::string> gone;
      for (const DiffItem& item : view.result.items) {
        if (item.priced[scenario].gap == ItemGap::may_be_deleted) gone.push_back(item_name(item));
      }
      return fmt::format(
          "{} is above the limit of {}, unless what ran only before was deleted and makes up for "
          "it: {}. If it was, accept the change by hand.{}",
          change, limit, listed(gone, "and", items_named), gaps_and_fixes(view, scenario));
    }
    case above_in_every_run:
      return fmt::format(
          "{} is above the limit of {} in every run, but the runs are too few to be {} sure. Give "
          "each side more runs.",
          change, limit, percent(sure));
    case may_have_doubled:
      return fmt::format(
          "{} more than doubles the cost, but is above the limit of {} with a chance of only {}. "
          "Give each side more runs, as files in a folder.",
          change, limit, odds(sure - 0.01));
  }
  return "";
}

}  // namespace

Check diff_check(const DiffView& view, std::size_t scenario, DiffVerdict verdict) {
  using enum DiffVerdict::Outcome;
  const std::string& name = view.scenario(scenario).name;
  return {"increase above " + limit_text(view, scenario), name,
          verdict.outcome == passed   ? Check::Outcome::passed
          : verdict.outcome == failed ? Check::Outcome::failed
                                      : Check::Outcome::unjudged,
          fmt::format("Under {}, {}", name, verdict_text(view, scenario, verdict.reason))};
}

}  // namespace bqworth
