#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/decide/decide_report.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

constexpr double likely = 0.8;

struct Contender {
  const Model& model;
  const std::string& today;
  const std::string& name;
  const Proposal& proposal;
  const Scenario& scenario;

  MoneyText money() const { return {scenario.currency}; }
};

// "saves $410 a month ($180 to $790)". A month tells the story only if every month is alike.
std::string outcome(const Contender& option) {
  const Proposal& proposal = option.proposal;
  const bool saves = proposal.net_present_value.value > Money(0);
  const auto amount = [&](const auto& saving, std::string_view after) {
    return in_words(banded(saves ? saving : negated(saving), option.money()), after);
  };
  const char* verb = saves ? "saves" : "adds";
  if (proposal.steady && proposal.extra_once == Money(0)) {
    return fmt::format("{} {}", verb, amount(proposal.monthly_saving, " a month"));
  }
  const bool discounted = option.model.discount_rate.mean() != Ratio(0);
  return fmt::format("{} {}", verb,
                     amount(proposal.net_present_value,
                            fmt::format(" over {}{}", shown(option.model.horizon.mean()),
                                        discounted ? " in today's money" : "")));
}

void judge(Finding& finding, const Contender& option) {
  const Estimate<Money>& value = option.proposal.net_present_value;
  const double chance_saves = option.proposal.probability_saves;
  const auto say = [&](Tone tone, std::string_view opening, const std::string& subject,
                       const std::string& ending) {
    finding.tone = tone;
    finding.headline = fmt::format("{}: {} {}{}.", opening, subject, outcome(option), ending);
  };
  const std::string odds = fmt::format(". The chance that it saves is {}", chance(chance_saves));
  if (value.value == Money(0) && !(value.low < value.high)) {
    finding.headline =
        fmt::format("Keep {}: {} costs exactly the same.", option.today, option.name);
  } else if (!known(value.low)) {
    say(Tone::doubt, "Not settled", option.name, " on one run's slot time, which has no band");
  } else if (value.low > Money(0)) {
    const double sure = std::min(chance_saves, 0.999);
    say(Tone::saving, "Switch to " + option.name, "it",
        value.low < value.high ? fmt::format(", {} sure", chance(sure)) : "");
  } else if (value.high <= Money(0) && value.value <= Money(0)) {
    say(Tone::loss, "Keep " + option.today, option.name, "");
  } else if (chance_saves >= likely && value.value > Money(0)) {
    say(Tone::doubt, "Probably switch to " + option.name, "it", odds);
  } else if (chance_saves <= 1 - likely && value.value < Money(0)) {
    say(Tone::doubt, "Probably keep " + option.today, option.name, odds);
  } else {
    say(Tone::doubt, "Too close to call", "on average " + option.name, odds);
  }
}

std::string break_even_sentence(const Contender& option) {
  const BreakEvenText text = break_even_text(option.model, option.proposal);
  if (!text.pays) return "";
  const double never = text.probability_never;
  if (text.pays == Pays::never) {
    return never < 1 ? "On average it pays at no volume."
                     : fmt::format("No volume makes it pay, as a query costs no less in {}.",
                                   option.scenario.on_demand() ? "billed bytes" : "slot time");
  }
  std::string sentence =
      text.pays == Pays::always
          ? "It pays at any volume"
          : fmt::format("It pays {} {}", text.pays == Pays::above ? "above" : "only below",
                        in_words(text.count, fmt::format(" queries {}", text.unit)));
  if (text.pays != Pays::always && known(text.today)) sentence += "; you run " + figure(text.today);
  if (never >= 0.01)
    sentence += fmt::format(". The chance that no number pays is {}", chance(never));
  return sentence + ".";
}

std::string payback_sentence(const Contender& option) {
  const Proposal& proposal = option.proposal;
  if (!(proposal.extra_once > Money(0)) || !known(proposal.payback.value)) return "";
  const std::string cost = option.money()(proposal.extra_once);
  if (proposal.payback.value == Period(infinity)) {
    return fmt::format("The one-off {} is not repaid in that time.", cost);
  }
  return fmt::format("The one-off {} is repaid in {}, after {}.", cost,
                     shown(proposal.payback.value), shown(proposal.queries_to_repay.value));
}

// The option with the highest expected value among those that have one.
const OptionResult* front_runner(const ScenarioResult& result) {
  const OptionResult* found = nullptr;
  Money highest(-infinity);
  for (const OptionResult& option : result.options) {
    if (!option.proposal || !(option.proposal->net_present_value.value > highest)) continue;
    found = &option;
    highest = option.proposal->net_present_value.value;
  }
  return found;
}

}  // namespace

BreakEvenText break_even_text(const Model& model, const Proposal& proposal) {
  const BreakEven& even = proposal.break_even;
  const auto count = [](auto quantity) {
    return std::isinf(quantity.count()) ? "no limit" : figure(quantity.count());
  };
  const bool crosses = even.pays_per_refresh == Pays::above || even.pays_per_refresh == Pays::below;
  if (proposal.steady && proposal.cycle_is_all && crosses) {
    return {even.pays_per_refresh, banded(even.per_refresh, count), "a refresh",
            even.today_per_refresh.count(), even.probability_never_per_refresh};
  }
  return {even.pays, banded(even.per_month, count), "a month", model.volume.mean().count(),
          even.probability_never};
}

Finding decide_finding(const Model& model, const ScenarioResult& result,
                       const PriceAccount& account) {
  Finding finding{scenario_label(account), "", {}, Tone::plain};
  std::vector<std::string> unjudged;
  std::vector<std::string> gaps;
  for (const OptionResult& option : result.options) {
    if (!option.proposal || known(option.proposal->net_present_value.value)) continue;
    unjudged.push_back(option.name);
    for (const std::string& gap : option.proposal->gaps) add_once(gaps, gap);
  }
  const std::string lacking =
      fmt::format("The saving of {} is not known: {} {} not given or measured.", listed(unjudged),
                  listed(gaps, "and", 4), gaps.size() == 1 ? "is" : "are");

  const OptionResult* runner = front_runner(result);
  const OptionResult& option = runner != nullptr ? *runner : result.options[1];
  if (!option.proposal) return finding;
  const Contender contender{model, result.options.front().name, option.name, *option.proposal,
                            account.scenario};
  std::vector<std::string> support{break_even_sentence(contender), payback_sentence(contender)};
  if (runner == nullptr) {
    finding.tone = Tone::doubt;
    finding.headline = lacking;
    if (unjudged.size() > 1) support.clear();
  } else {
    judge(finding, contender);
    if (!unjudged.empty()) support.push_back(lacking);
    if (result.options.size() - unjudged.size() > 2) {
      support.emplace_back("The other options do no better on average.");
    }
  }
  std::erase(support, "");
  finding.support = std::move(support);
  return finding;
}

}  // namespace bqworth
