#include <fmt/core.h>

#include "core/text.hpp"
#include "report/figures.hpp"
#include "report/measure/measure_report.hpp"

namespace bqworth {
namespace {

// "would cost at least $3.10"
std::string would_cost(const Outstanding& left, const MoneyText& money) {
  if (left.may_be_more && left.cost == Money(0)) return "would cost an amount that is not known";
  const char* bound = left.may_be_more ? (left.may_be_less ? "roughly " : "at least ")
                                       : (left.may_be_less ? "at most " : "");
  return fmt::format("would cost {}{} on demand", bound, money(left.cost));
}

std::string halt_sentence(const Halt& halt) {
  switch (halt.cause) {
    case Halt::Cause::budget:
      return fmt::format("The budget does not cover {}.", halt.next_job);
    case Halt::Cause::interrupted:
      return "Interrupted.";
    case Halt::Cause::failed:
      return "A job failed.";
    case Halt::Cause::unpriced:
    case Halt::Cause::service:
      break;
  }
  return halt.explanation;
}

void say_what_it_takes(Finding& finding, const MeasureResult& result, const Halt& halt) {
  const Outstanding& left = result.left;
  const MoneyText money{result.currency};
  // A budget is rounded up, so that the figure shown is enough.
  const auto budget = [&](Money amount) {
    const double step = amount < Money(1000) ? 100 : 1;
    return money(Money(std::floor(amount.count() * step + 1) / step));
  };
  if (!result.limits_time) {
    finding.support.push_back(fmt::format("The rest {}.", would_cost(left, money)));
    if (const Money all = result.spent + left.cost; left.cost > Money(0) && !(all < halt.needed))
      finding.support.push_back(
          fmt::format("With what is spent, that is a budget of {}.", budget(all)));
  }
  if (known(halt.needed)) {
    finding.support.emplace_back(trimmed(fmt::format(
        "One more run takes a budget of at least {}. {}", budget(halt.needed), halt.explanation)));
  }
  finding.support.emplace_back(
      result.repeats_set_up
          ? "Run it again with a --budget for all of it, as each resume pays for the set-up again."
          : "Run it again with a larger --budget to go on from here.");
}

Finding dry_finding(const MeasureResult& result) {
  const Outstanding& left = result.left;
  const MoneyText money{result.currency};
  if (result.halt)
    return {"dry run", "Interrupted before all was dry-run. Nothing was spent.", {}, Tone::doubt};
  Finding finding{"dry run", "", {}, left.may_be_more ? Tone::doubt : Tone::plain};
  finding.headline =
      left.jobs == 0
          ? fmt::format("The suite is done: {}.", counted(left.runs, "run"))
          : fmt::format("The {} {}. Nothing was spent.",
                        result.jobs > 0 ? "rest of the suite" : "suite", would_cost(left, money));
  if (result.jobs > 0) {
    finding.support.push_back(fmt::format("{} holds {} of {}, for {}. A budget covers that too.",
                                          result.results_path, left.runs_done,
                                          counted(left.runs, "run"), money(result.spent)));
  }
  if (left.jobs > 0)
    finding.support.emplace_back("To run it, give --budget AMOUNT and --results FILE.");
  return finding;
}

}  // namespace

Finding measure_finding(const MeasureResult& result) {
  if (!result.budget) return dry_finding(result);
  const Outstanding& left = result.left;
  const MoneyText money{result.currency};
  const bool exact = result.jobs_at_cap == 0 && result.jobs_on_slots == 0;
  const std::string spent =
      known(result.spent) ? fmt::format("{} {} of the {} budget", exact ? "for" : "counted as",
                                        money(result.spent), money(*result.budget))
                          : "for an amount that is not known";
  Finding finding{"measured",
                  fmt::format("The suite is done: {}, {}.", counted(left.runs, "run"), spent),
                  {},
                  Tone::plain};
  if (result.halt) {
    finding = {"stopped",
               fmt::format("{} Done so far: {} of {}, {}.", halt_sentence(*result.halt),
                           left.runs_done, counted(left.runs, "run"), spent),
               {},
               Tone::doubt};
  }
  for (const MeasureResult::Item& item : result.items) {
    if (!item.failure.empty())
      finding.support.push_back(fmt::format("Failed: {}. {}", item_title(item), item.failure));
  }
  if (result.spent_before > Money(0) && known(result.spent)) {
    finding.support.push_back(
        fmt::format("{} of that was recorded before.", money(result.spent_before)));
  }
  if (result.halt && result.halt->cause == Halt::Cause::budget) {
    say_what_it_takes(finding, result, *result.halt);
  } else if (result.halt) {
    const bool failed = result.halt->cause == Halt::Cause::failed;
    finding.support.emplace_back(failed ? "Mend that, and run it again to go on from here."
                                        : "Run it again to go on from here.");
  } else {
    finding.support.push_back(
        fmt::format("`bqworth compare` and `decide` read {}.", result.results_path));
  }
  return finding;
}

}  // namespace bqworth
