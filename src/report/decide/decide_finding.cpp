#include <fmt/core.h>

#include "core/text.hpp"
#include "report/basis.hpp"
#include "report/decide/decide_report.hpp"
#include "report/flags.hpp"
#include "report/more_runs_text.hpp"

namespace bqworth {
namespace {

// "saves $410 a month ($180 to $790)". A month tells the story only if every month is alike.
std::string outcome(const ScenarioView& view, std::size_t option) {
  const Proposal& proposal = *view.result.options[option].proposal;
  const auto told = [&](const auto& saving, std::string_view after) {
    return fmt::format("{} {}", saving.value.count() > 0 ? "saves" : "adds",
                       in_words(gain_or_loss(saving, view.money, "adding"), after));
  };
  if (proposal.steady && proposal.extra_once == Money(0))
    return told(proposal.monthly_saving, " a month");
  const Model& model = view.whole.model;
  return told(proposal.net_present_value,
              fmt::format(" over {}{}", shown(model.horizon.mean()),
                          model.discount_rate.mean() != Ratio(0) ? " in today's money" : ""));
}

// States the verdict on the front runner.
void add_headline(Finding& finding, const ScenarioView& view, std::size_t option) {
  using enum DecideVerdict::Reason;
  const DecideVerdict& verdict = view.result.verdict;
  const std::string& today = view.name(0);
  const std::string& name = view.name(option);
  const auto say = [&](Tone tone, std::string_view opening, const std::string& subject,
                       const std::string& ending = "") {
    finding.tone = tone;
    finding.headline = fmt::format("{}: {} {}{}.", opening, subject, outcome(view, option), ending);
  };
  const std::string odds = ". The chance that it saves is " +
                           chance(view.result.options[option].proposal->probability_saves);
  switch (verdict.reason) {
    case tie:
      finding.tone = Tone::plain;
      finding.headline = fmt::format("Keep {}: {} costs exactly the same.", today, name);
      return;
    case brief_volume:
      return say(Tone::doubt, "Not settled", name, ", but at a volume measured from under a week");
    case too_few_runs:
      return say(Tone::doubt, "Not settled", name, ", but on too few runs for a band");
    case doubted:
      finding.support.push_back(spelled(*verdict.doubt));
      return say(Tone::doubt, "Not settled", name, ", but the evidence is in doubt");
    case unsafe:
      return say(Tone::doubt, "Cheapest, but not safe", name);
    case saves:
      return say(Tone::saving, "Switch to " + name, "it",
                 known(verdict.confidence)
                     ? fmt::format(", {} sure", chance(std::min(verdict.confidence, 0.999)))
                     : "");
    case loses:
      return say(Tone::loss, "Keep " + today, name);
    case probably_saves:
      return say(Tone::doubt, "Probably switch to " + name, "it", odds);
    case probably_loses:
      return say(Tone::doubt, "Probably keep " + today, name, odds);
    case gamble:
      return say(Tone::doubt, "A gamble", "on average " + name, odds);
    case toss_up:
      return say(Tone::doubt, "Unclear", "on average " + name, odds);
    case unpriced:
    case figure_missing:
    case no_alternative:
      return;  // the headline of these is what is missing or ruled out
  }
}

std::string break_even_sentence(const ScenarioView& view, const Proposal& proposal) {
  const ShownBreakEven text = shown_break_even(view, proposal);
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
                  in_words(text.count(), fmt::format(" queries {}", text.unit())));
  if (known(text.today)) {
    const bool exact = view.volume().distribution.is_exact();
    sentence += fmt::format("; you run {}{}", figure(text.today), exact ? "" : " on average");
  }
  if (in_doubt) sentence += ". The chance that no number pays is " + chance(text.probability_never);
  return sentence + ".";
}

std::string payback_sentence(const ScenarioView& view, const Proposal& proposal) {
  if (!(proposal.extra_once > Money(0)) || !known(proposal.payback.value)) return "";
  const std::string cost = view.money(proposal.extra_once);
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
std::string waiting_sentence(const ScenarioView& view, const Proposal& proposal) {
  const WallTime saved = proposal.waiting_saved.value * unit::month;
  const bool valued = known(proposal.waiting_value.value);
  if (!known(saved) && view.whole.model.waiting_rate.given())
    return "Waiting time is not known: a query lacks elapsed or elapsed_ratio.";
  if (!known(saved) || (!valued && std::abs(saved.in(unit::wall_hour)) < 1)) return "";
  const double sign = saved < WallTime(0) ? -1 : 1;
  return fmt::format("Apart from cash, it {} {} of waiting a month{}.", sign > 0 ? "saves" : "adds",
                     shown(saved * sign),
                     valued ? ", worth " + view.money(proposal.waiting_value.value * sign) : "");
}

std::string settling_sentence(const ScenarioView& view, const Proposal& proposal) {
  if (!proposal.more_runs) return "";
  return more_runs_sentence(*proposal.more_runs, view.money,
                            view.words(proposal.assumption_to_narrow));
}

// The verdict's certainty is against today's state, so a reader must hear of a close rival.
std::string runner_up_sentence(const ScenarioView& view) {
  const std::optional<std::size_t> next = view.result.runner_up;
  return next ? fmt::format("Next best is {}, which {}.", view.name(*next), outcome(view, *next))
              : "";
}

// Empty unless the verdict passes over the cheapest option.
std::string unsafe_sentence(const ScenarioView& view) {
  const std::size_t best = view.result.best.value_or(0);
  if (best == 0 || best == view.result.front_runner || !view.result.options[best].unsafe) return "";
  return fmt::format("Cheaper, but not safe: {} {}.", view.name(best), outcome(view, best));
}

// What keeps options out of the verdict: the edition, other rows, or a missing figure.
std::vector<std::string> exclusions(const ScenarioView& view) {
  std::vector<std::string> sentences;
  std::vector<std::string> unjudged;
  std::vector<std::string> gaps;
  for (const OptionResult& option : view.result.options) {
    if (option.lacking) {
      sentences.push_back(fmt::format("{} is not available: {} has no {}.", option.name,
                                      view.scenario.on_demand() ? "on demand" : "Standard",
                                      title_of(*option.lacking)));
      if (!option.proposal) return sentences;
    } else if (option.other_rows) {
      sentences.push_back(
          fmt::format("{} cannot replace {}: it returns other rows.", option.name, view.name(0)));
    } else if (option.proposal && !known(option.proposal->net_present_value.value)) {
      unjudged.push_back(option.name);
      for (const std::string& gap : option.proposal->gaps) add_once(gaps, gap);
    }
  }
  if (unjudged.empty()) return sentences;
  const std::string why = fmt::format(": {} {} not given or measured", listed(gaps, "and", 4),
                                      gaps.size() == 1 ? "is" : "are");
  sentences.insert(sentences.begin(), fmt::format("The saving of {} is not known{}.",
                                                  listed(unjudged), gaps.empty() ? "" : why));
  return sentences;
}

void add_reasons(std::vector<std::string>& support, const ScenarioView& view,
                 const OptionResult& leader) {
  const Proposal& proposal = *leader.proposal;
  for (const Note& caveat : leader.caveats) add_once(support, caveat.text);
  // Flip points are about the cheapest option, safe or not.
  const std::string unsafe = unsafe_sentence(view);
  support.insert(
      support.end(),
      {break_even_sentence(view, proposal), payback_sentence(view, proposal), unsafe,
       runner_up_sentence(view), drivers_sentence(view, proposal),
       settling_sentence(view, proposal), unsafe.empty() ? flips_sentence(view) : "",
       unsafe.empty() ? elsewhere_sentence(view) : "", waiting_sentence(view, proposal)});
}

}  // namespace

Finding decide_finding(const ScenarioView& view) {
  const ScenarioResult& result = view.result;
  Finding finding{scenario_label(view.account), "", {}, Tone::doubt};
  std::vector<std::string>& support = finding.support;
  std::vector<std::string> left_out = exclusions(view);
  if (result.verdict.reason == DecideVerdict::Reason::unpriced) {
    finding = unpriced_finding(view.account, view.whole.price_list);
    support.push_back(flips_sentence(view));
  } else if (const auto leader = result.front_runner) {
    if (result.verdict.reason == DecideVerdict::Reason::figure_missing) {
      finding.headline = left_out.at(0);
      left_out.erase(left_out.begin());
      support = {fmt::format("Of the rest, {} {}.", view.name(*leader), outcome(view, *leader))};
    }
    add_headline(finding, view, *leader);
    add_reasons(support, view, result.options[*leader]);
    support.insert(support.end(), left_out.begin(), left_out.end());
  } else {
    finding.headline = left_out.at(0);
    support.assign(left_out.begin() + 1, left_out.end());
    if (result.options.size() == 2 && !result.options[1].other_rows)
      support.push_back(break_even_sentence(view, *result.options[1].proposal));
  }
  std::erase(support, "");
  return finding;
}

}  // namespace bqworth
