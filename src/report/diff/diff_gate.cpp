// The verdict of --fail-above, in words.
#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/diff/diff_report.hpp"

namespace bqworth {
namespace {

// "+$6.25 a run (+50%)"
std::string signed_change(const DiffResult& result, std::size_t scenario) {
  const DiffTotal& total = result.scenarios[scenario].judged();
  return in_words(
      {with_sign(money_of(result, scenario)(total.change.value)),
       known(total.relative.value) ? with_sign(percent(total.relative.value.count())) : ""},
      period_of(result));
}

// The share and then the amount, of those that were given.
std::vector<std::string> limit_texts(const DiffResult& result, std::size_t scenario) {
  const auto& [share, amount] = result.terms.limit;
  std::vector<std::string> texts;
  if (share) texts.push_back(percent(share->count()));
  if (amount) texts.push_back(money_of(result, scenario)(*amount).append(period_of(result)));
  return texts;
}

std::string gaps_and_fixes(const DiffResult& result, std::size_t scenario) {
  std::string text;
  for (const GapText& gap : gap_texts(result, scenario))
    text += fmt::format(" {} {}", gap.what, gap.fix);
  return text;
}

// Goes on from "Under on-demand, ", and ends with a full stop.
std::string increase_reason_text(const DiffResult& result, std::size_t scenario,
                                 const IncreaseCheck& check) {
  using enum IncreaseCheck::Reason;
  const DiffTotal& total = result.scenarios[scenario].judged();
  const VolumeMisses& misses = result.volume_misses;
  const std::vector<std::string> limits = limit_texts(result, scenario);
  const std::string limit = listed(limits);
  const std::string change = known(total.change.value) ? signed_change(result, scenario) : "";
  const double sure = result.terms.sampling.confidence;
  const auto odds = [&](double most) { return chance(std::min(check.chance_above, most)); };
  const std::string broken = broken_sentence(result, scenario);
  const std::string not_counted = broken.empty() ? "" : " Not counted: " + broken + ".";
  constexpr auto within_one = "{} is above {} but within {}, and it takes both to fail.{}";
  switch (check.reason) {
    case within_limit:
      return fmt::format("{} is within the limit of {}.{}", change, limit, not_counted);
    case within_share_only:
      return fmt::format(within_one, change, limits[1], limits[0], not_counted);
    case within_amount_only:
      return fmt::format(within_one, change, limits[0], limits[1], not_counted);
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
          gaps_and_fixes(result, scenario));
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
                         gaps_and_fixes(result, scenario));
    case depends_on_deletions: {
      std::vector<std::string> gone;
      for (const DiffItem& item : result.items) {
        if (item.priced[scenario].gap == ItemGap::may_be_deleted) gone.push_back(item_name(item));
      }
      return fmt::format(
          "{} is above the limit of {}, unless what ran only before was deleted and makes up for "
          "it: {}. If it was, accept the change by hand.{}",
          change, limit, listed(gone, "and", items_named), gaps_and_fixes(result, scenario));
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

Check diff_check(const DiffResult& result, std::size_t scenario) {
  const IncreaseCheck& check = result.scenarios[scenario].check.value();
  const std::string reason = increase_reason_text(result, scenario, check);
  return worded(check, "increase above " + listed(limit_texts(result, scenario)),
                result.scenario(scenario).name, reason.substr(0, reason.size() - 1));
}

}  // namespace bqworth
