#include "report/decide/decide_report.hpp"

namespace bqworth {

std::string ScenarioView::name_with_warning(std::size_t option, bool unsafe) const {
  return name(option) + (unsafe ? " (not safe)" : "");
}

std::string ScenarioView::best_at(const SweepPoint& point) const {
  return point.best ? name_with_warning(*point.best, point.options[*point.best].unsafe) : "unknown";
}

const std::string& ScenarioView::words(const std::string& input) const {
  const auto found = whole.input_names.find(input);
  return found != whole.input_names.end() ? found->second : input;
}

std::string value_in_words(double number, Dimension dimension, const MoneyText& money,
                           bool as_percent) {
  if (dimension == Money::dimension) return money(Money(number));
  if (dimension == Bytes::dimension) return shown(Bytes(number));
  if (dimension == SlotTime::dimension) return shown(SlotTime(number));
  if (dimension == WallTime::dimension) return shown(WallTime(number));
  if (dimension == Period::dimension) return shown(Period(number));
  if (dimension == Queries::dimension) return shown(Queries(number));
  if (dimension == Volume::dimension) return shown(Volume(number));
  return as_percent ? percent(number) : figure(number);
}

Cell ShownBreakEven::count() const {
  return banded(
      at, [](Ratio each) { return std::isinf(each.count()) ? "no limit" : figure(each.count()); });
}

ShownBreakEven shown_break_even(const ScenarioView& view, const Proposal& proposal) {
  const BreakEven& even = proposal.break_even;
  const auto counts = [](const auto& each) {
    return Estimate<Ratio>{Ratio(each.value.count()), Ratio(each.low.count()),
                           Ratio(each.high.count())};
  };
  const bool crosses = even.pays_per_refresh == Pays::above || even.pays_per_refresh == Pays::below;
  if (proposal.steady && proposal.cycle_is_all && crosses) {
    return {even.pays_per_refresh, counts(even.per_refresh), true, even.today_per_refresh.count(),
            even.probability_never_per_refresh};
  }
  return {even.pays, counts(even.per_month), false, view.volume().mean().count(),
          even.probability_never};
}

}  // namespace bqworth
