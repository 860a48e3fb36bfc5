#include <array>

#include "report/decide/decide_report.hpp"
#include "report/figures.hpp"

namespace bqworth {
namespace {

Data name_of(std::optional<Pays> pays) {
  constexpr std::array names{"above", "below", "always", "never"};
  return pays ? Data(names.at(static_cast<std::size_t>(*pays))) : Data();
}

Data lines_data(const std::vector<LineResult>& lines, bool once) {
  constexpr std::array kinds{"query", "refresh", "storage", "monthly", "once"};
  Data::List data;
  for (const LineResult& line : lines) {
    if ((line.kind == ItemKind::once) != once) continue;
    data.push_back(Data::object()
                       .set("name", line.label)
                       .set("kind", kinds.at(static_cast<std::size_t>(line.kind)))
                       .set("quantity", line.quantity)
                       .set("unit", name_of(line.unit))
                       .set("rate", line.price)
                       .set("cost", line.cost));
  }
  return data;
}

Data option_data(const OptionResult& option) {
  Data data = Data::object();
  data.set("name", option.name)
      .set("monthly_cost", data_of(option.monthly_cost))
      .set("lines", lines_data(option.lines, false))
      .set("once_lines", lines_data(option.lines, true));
  if (!option.proposal) return data;
  const Proposal& proposal = *option.proposal;
  const BreakEven& even = proposal.break_even;
  data.set("monthly_saving", data_of(proposal.monthly_saving))
      .set("break_even", Data::object()
                             .set("queries_per_refresh", data_of(even.per_refresh))
                             .set("pays_per_refresh", name_of(even.pays_per_refresh))
                             .set("queries_per_month", data_of(even.per_month))
                             .set("pays", name_of(even.pays))
                             .set("probability_never", even.probability_never))
      .set("payback_months", data_of(proposal.payback))
      .set("queries_to_repay", data_of(proposal.queries_to_repay))
      .set("net_present_value", data_of(proposal.net_present_value))
      .set("probability_saves", proposal.probability_saves)
      .set("missing", proposal.gaps);
  return data;
}

}  // namespace

Data decide_data(const DecideResult& result, const PriceList& prices) {
  Data::List scenarios;
  for (const auto& [options, best] : result.scenarios) {
    const PriceAccount& account = result.prices[scenarios.size()];
    Data::List option_list;
    for (const OptionResult& option : options) option_list.push_back(option_data(option));
    scenarios.push_back(Data::object()
                            .set("name", account.scenario.name)
                            .set("currency", account.scenario.currency.code)
                            .set("unpriced", account.keys_to_set(prices))
                            .set("best", best ? Data(options[*best].name) : Data())
                            .set("options", std::move(option_list)));
  }
  return scenarios;
}

}  // namespace bqworth
