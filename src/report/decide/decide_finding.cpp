#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/decide/decide_report.hpp"
#include "report/decide/keys_text.hpp"
#include "report/more_runs_text.hpp"

namespace bqworth {
namespace {

constexpr double likely = 0.8;

struct Contender {
  const Setup& setup;
  const std::string& today;
  const std::string& name;
  const Proposal& proposal;

  MoneyText money() const { return {setup.scenario.currency}; }
};

// "saves $410 a month ($180 to $790)". A month tells the story only if every month is alike.
std::string outcome(const Contender& option) {
  const Proposal& proposal = option.proposal;
  const MoneyText money = option.money();
  const auto told = [&](const auto& saving, std::string_view after) {
    return fmt::format("{} {}", saving.value.count() > 0 ? "saves" : "adds",
                       in_words(gain_or_loss(saving, money, "adding"), after));
  };
  if (proposal.steady && proposal.extra_once == Money(0))
    return told(proposal.monthly_saving, " a month");
  const Model& model = option.setup.model;
  return told(proposal.net_present_value,
              fmt::format(" over {}{}", shown(model.horizon.mean()),
                          model.discount_rate.mean() != Ratio(0) ? " in today's money" : ""));
}

void judge(Finding& finding, const Contender& option, bool unsafe) {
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
    say(Tone::doubt, "Not settled", option.name,
        option.setup.evidence.volume_is_brief ? ", but at a volume measured from under a week"
                                              : ", but on too few runs for a band");
  } else if (unsafe && value.value > Money(0)) {
    say(Tone::doubt, "Cheapest, but not safe", option.name, "");
  } else if (value.low > Money(0)) {
    say(Tone::saving, "Switch to " + option.name, "it",
        value.low < value.high ? fmt::format(", {} sure", chance(std::min(chance_saves, 0.999)))
                               : "");
  } else if (value.high <= Money(0) && value.value <= Money(0)) {
    say(Tone::loss, "Keep " + option.today, option.name, "");
  } else if (chance_saves >= likely && value.value > Money(0)) {
    say(Tone::doubt, "Probably switch to " + option.name, "it", odds);
  } else if (chance_saves <= 1 - likely && value.value < Money(0)) {
    say(Tone::doubt, "Probably keep " + option.today, option.name, odds);
  } else {
    const bool long_shot = value.value > Money(0) && chance_saves < 0.45;
    say(Tone::doubt, long_shot ? "A gamble" : "Unclear", "on average " + option.name, odds);
  }
}

std::string break_even_sentence(const Contender& option) {
  const BreakEvenText text = break_even_text(option.setup, option.proposal);
  if (!text.pays) return "";
  const bool in_doubt = text.probability_never >= 0.01;
  if (text.pays == Pays::never) {
    return text.probability_never < 1
               ? "On average it pays at no volume."
               : "No volume makes it pay, as its queries are no cheaper on this meter.";
  }
  if (text.pays == Pays::always)
    return in_doubt ? "The volume does not decide it." : "It pays at any volume.";
  std::string sentence =
      fmt::format("It pays {} {}", text.pays == Pays::above ? "above" : "only below",
                  in_words(text.count, fmt::format(" queries {}", text.unit)));
  if (known(text.today)) {
    const bool exact = option.setup.evidence.volume_of(option.setup.model).distribution.is_exact();
    sentence += fmt::format("; you run {}{}", figure(text.today), exact ? "" : " on average");
  }
  if (in_doubt) sentence += ". The chance that no number pays is " + chance(text.probability_never);
  return sentence + ".";
}

std::string payback_sentence(const Contender& option) {
  const Proposal& proposal = option.proposal;
  if (!(proposal.extra_once > Money(0)) || !known(proposal.payback.value)) return "";
  const std::string cost = option.money()(proposal.extra_once);
  if (proposal.payback.value == Period(infinity))
    return fmt::format("The one-off {} is not repaid in that time.", cost);
  if (proposal.net_present_value.value < Money(0)) {
    return fmt::format(
        "The saving covers the one-off {} after {}, but later costs or discounting undo that.",
        cost, shown(proposal.payback.value));
  }
  const auto time = [](Period period) {
    return period == Period(infinity) ? "never" : shown(period);
  };
  return fmt::format("The one-off {} is {} in {}.", cost,
                     proposal.once_deferred ? "saved up" : "repaid",
                     in_words(banded(proposal.payback, time)));
}

// Under an hour a month is not worth a reader's time, unless they put a price on it.
std::string waiting_sentence(const Contender& option) {
  const Proposal& proposal = option.proposal;
  const WallTime saved = proposal.waiting_saved.value * unit::month;
  const bool valued = known(proposal.waiting_value.value);
  if (!known(saved) && option.setup.model.waiting_rate.given())
    return "Waiting time is not known: a query lacks elapsed or elapsed_ratio.";
  if (!known(saved) || (!valued && std::abs(saved.in(unit::wall_hour)) < 1)) return "";
  const double sign = saved < WallTime(0) ? -1 : 1;
  return fmt::format(
      "Apart from cash, it {} {} of waiting a month{}.", sign > 0 ? "saves" : "adds",
      shown(saved * sign),
      valued ? ", worth " + option.money()(proposal.waiting_value.value * sign) : "");
}

std::string settling_sentence(const Contender& option) {
  const Proposal& proposal = option.proposal;
  if (!proposal.more_runs) return "";
  const auto assumed = std::ranges::find_if(proposal.drivers, [](const Driver& driver) {
    return !driver.stream.starts_with("runs of ");
  });
  return more_runs_sentence(*proposal.more_runs, option.money(),
                            assumed != proposal.drivers.end() ? key_in_words(assumed->stream) : "");
}

// The verdict's certainty is against today's state, so a reader must hear of a close rival.
std::string runner_up_sentence(const Decided& decided, const OptionResult& leader) {
  std::optional<Contender> next;
  Money highest(0);
  for (const OptionResult& option : decided.result.options) {
    if (&option == &leader || option.unsafe || !option.proposal ||
        !(option.proposal->net_present_value.value > highest))
      continue;
    highest = option.proposal->net_present_value.value;
    next.emplace(Contender{decided.setup, decided.result.options.front().name, option.name,
                           *option.proposal});
  }
  return next ? fmt::format("Next best is {}, which {}.", next->name, outcome(*next)) : "";
}

// Empty unless the verdict passes over the cheapest option.
std::string unsafe_sentence(const Decided& decided, const OptionResult& leader) {
  const OptionResult& best = decided.result.options[decided.result.best.value_or(0)];
  if (&best == &leader || !best.unsafe || !best.proposal) return "";
  return fmt::format(
      "Cheaper, but not safe: {} {}.", best.name,
      outcome({decided.setup, decided.result.options.front().name, best.name, *best.proposal}));
}

// What keeps options out of the verdict: the edition, other rows, or a missing figure.
std::vector<std::string> exclusions(const Decided& decided) {
  std::vector<std::string> sentences;
  std::vector<std::string> unjudged;
  std::vector<std::string> gaps;
  for (const OptionResult& option : decided.result.options) {
    if (option.lacking) {
      sentences.push_back(fmt::format("{} is not available: Standard has no {}.", option.name,
                                      title_of(*option.lacking)));
      if (!option.proposal) return sentences;
    } else if (option.other_rows) {
      sentences.push_back(fmt::format("{} cannot replace {}: it returns other rows.", option.name,
                                      decided.result.options.front().name));
    } else if (option.proposal && !known(option.proposal->net_present_value.value)) {
      unjudged.push_back(option.name);
      for (const std::string& gap : option.proposal->gaps) add_once(gaps, gap);
    }
  }
  if (gaps.empty()) return sentences;
  sentences.insert(
      sentences.begin(),
      fmt::format("The saving of {} is not known: {} {} not given or measured.", listed(unjudged),
                  listed(gaps, "and", 4), gaps.size() == 1 ? "is" : "are"));
  return sentences;
}

}  // namespace

BreakEvenText break_even_text(const Setup& setup, const Proposal& proposal) {
  const BreakEven& even = proposal.break_even;
  const auto count = [](auto quantity) {
    return std::isinf(quantity.count()) ? "no limit" : figure(quantity.count());
  };
  const auto counts = [](const auto& each) {
    return Estimate<Ratio>{Ratio(each.value.count()), Ratio(each.low.count()),
                           Ratio(each.high.count())};
  };
  const bool crosses = even.pays_per_refresh == Pays::above || even.pays_per_refresh == Pays::below;
  if (proposal.steady && proposal.cycle_is_all && crosses) {
    return {even.pays_per_refresh,           counts(even.per_refresh),
            banded(even.per_refresh, count), "a refresh",
            even.today_per_refresh.count(),  even.probability_never_per_refresh};
  }
  return {even.pays,
          counts(even.per_month),
          banded(even.per_month, count),
          "a month",
          setup.evidence.volume_of(setup.model).mean().count(),
          even.probability_never};
}

Finding decide_finding(const Decided& decided) {
  const ScenarioResult& result = decided.result;
  const OptionResult& option = result.options[result.front_runner.value_or(1)];
  Finding finding{scenario_label(decided.account), "", {}, Tone::doubt};
  if (decided.account.unpriced() || !option.proposal) {
    finding = unpriced_finding(decided.account, decided.setup.prices);
    finding.support.push_back(flips_sentence(decided));
    std::erase(finding.support, "");
    return finding;
  }

  const Contender contender{decided.setup, result.options.front().name, option.name,
                            *option.proposal};
  std::vector<std::string> left_out = exclusions(decided);
  std::vector<std::string>& support = finding.support;
  if (!result.front_runner && !left_out.empty()) {
    finding.headline = left_out.front();
    support.assign(left_out.begin() + 1, left_out.end());
    if (result.options.size() == 2 && !option.other_rows)
      support.push_back(break_even_sentence(contender));
  } else {
    finding.tone = Tone::plain;
    judge(finding, contender, option.unsafe);
    // No option can be called best while another's saving is not known.
    if (!result.best && !left_out.empty()) {
      finding = {finding.label,
                 left_out.front(),
                 {fmt::format("Of the rest, {} {}.", option.name, outcome(contender))},
                 Tone::doubt};
      left_out.erase(left_out.begin());
    }
    for (const Note& caveat : option.caveats) support.push_back(caveat.text);
    // Flip points are about the cheapest option, safe or not.
    const std::string unsafe = unsafe_sentence(decided, option);
    support.insert(
        support.end(),
        {break_even_sentence(contender), payback_sentence(contender), unsafe,
         runner_up_sentence(decided, option), drivers_sentence(*option.proposal),
         settling_sentence(contender), unsafe.empty() ? flips_sentence(decided) : "",
         unsafe.empty() ? elsewhere_sentence(decided) : "", waiting_sentence(contender)});
    support.insert(support.end(), left_out.begin(), left_out.end());
  }
  std::erase(support, "");
  return finding;
}

}  // namespace bqworth
