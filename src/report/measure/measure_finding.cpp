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
      return fmt::format("The budget does not cover {}.", halt.detail);
    case Halt::Cause::interrupted:
      return "Interrupted.";
    case Halt::Cause::failed:
      return "A job failed.";
    case Halt::Cause::unpriced:
    case Halt::Cause::service:
      break;
  }
  return halt.detail;
}

void say_what_it_takes(Finding& finding, const Measurement& measurement, const Halt& halt,
                       const Outstanding& left) {
  const MoneyText money{measurement.currency};
  // Up to what is shown, so that the figure is enough.
  const auto budget = [&](Money amount) {
    const double step = amount < Money(1000) ? 100 : 1;
    return money(Money(std::floor(amount.count() * step + 1) / step));
  };
  if (!measurement.limits_time) {
    finding.support.push_back(fmt::format("The rest {}.", would_cost(left, money)));
    if (const Money all = measurement.spent + left.cost;
        left.cost > Money(0) && !(all < halt.needed))
      finding.support.push_back(
          fmt::format("With what is spent, that is a budget of {}.", budget(all)));
  }
  if (known(halt.needed)) {
    finding.support.emplace_back(trimmed(fmt::format(
        "One more run takes a budget of at least {}. {}", budget(halt.needed), halt.why_so_much)));
  }
  finding.support.emplace_back(
      measurement.repeats_set_up
          ? "Run it again with a --budget for all of it, as each resume pays for the set-up again."
          : "Run it again with a larger --budget to go on from here.");
}

Finding dry_finding(const Measurement& measurement, const Outstanding& left) {
  const MoneyText money{measurement.currency};
  if (measurement.halt)
    return {"dry run", "Interrupted before all was dry-run. Nothing was spent.", {}, Tone::doubt};
  Finding finding{"dry run", "", {}, left.may_be_more ? Tone::doubt : Tone::plain};
  finding.headline = left.jobs == 0
                         ? fmt::format("The suite is done: {}.", counted(left.runs, "run"))
                         : fmt::format("The {} {}. Nothing was spent.",
                                       measurement.jobs > 0 ? "rest of the suite" : "suite",
                                       would_cost(left, money));
  if (measurement.jobs > 0) {
    finding.support.push_back(fmt::format("{} holds {} of {}, for {}. A budget covers that too.",
                                          measurement.results_path, left.runs_done,
                                          counted(left.runs, "run"), money(measurement.spent)));
  }
  if (left.jobs > 0)
    finding.support.emplace_back("To run it, give --budget AMOUNT and --results FILE.");
  return finding;
}

}  // namespace

Outstanding::Outstanding(const Measurement& measurement) {
  for (const Measurement::Item& item : measurement.items) {
    if (item.purpose == Purpose::run) {
      runs += item.wanted;
      runs_done += item.wanted - item.to_do;
    }
    if (item.to_do == 0) continue;
    jobs += item.to_do;
    if (known(item.cost_to_do)) {
      cost += item.cost_to_do;
    } else {
      jobs_unknown += item.to_do;
    }
    may_be_more =
        may_be_more || jobs_unknown > 0 || item.forecast.bound == Forecast::Bound::at_least;
    may_be_less = may_be_less || item.forecast.bound == Forecast::Bound::at_most;
  }
}

Finding measure_finding(const Measurement& measurement) {
  const Outstanding left(measurement);
  if (!measurement.budget) return dry_finding(measurement, left);
  const MoneyText money{measurement.currency};
  const bool exact = measurement.jobs_at_cap == 0 && measurement.jobs_on_slots == 0;
  const std::string spent =
      known(measurement.spent) ? fmt::format("{} {} of the {} budget", exact ? "for" : "counted as",
                                             money(measurement.spent), money(*measurement.budget))
                               : "for an amount that is not known";
  Finding finding{"measured",
                  fmt::format("The suite is done: {}, {}.", counted(left.runs, "run"), spent),
                  {},
                  Tone::plain};
  if (measurement.halt) {
    finding = {"stopped",
               fmt::format("{} Done so far: {} of {}, {}.", halt_sentence(*measurement.halt),
                           left.runs_done, counted(left.runs, "run"), spent),
               {},
               Tone::doubt};
  }
  for (const Measurement::Item& item : measurement.items) {
    if (!item.failure.empty())
      finding.support.push_back(fmt::format("Failed: {}. {}", item_title(item), item.failure));
  }
  if (measurement.spent_before > Money(0) && known(measurement.spent)) {
    finding.support.push_back(
        fmt::format("{} of that was recorded before.", money(measurement.spent_before)));
  }
  if (measurement.halt && measurement.halt->cause == Halt::Cause::budget) {
    say_what_it_takes(finding, measurement, *measurement.halt, left);
  } else if (measurement.halt) {
    const bool failed = measurement.halt->cause == Halt::Cause::failed;
    finding.support.emplace_back(failed ? "Mend that, and run it again to go on from here."
                                        : "Run it again to go on from here.");
  } else {
    finding.support.push_back(
        fmt::format("`bqworth compare` and `decide` read {}.", measurement.results_path));
  }
  return finding;
}

}  // namespace bqworth
