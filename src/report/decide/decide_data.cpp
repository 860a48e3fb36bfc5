#include <array>

#include "report/decide/decide_report.hpp"
#include "report/more_runs_text.hpp"

namespace bqworth {
namespace {

Data pays_data(std::optional<Pays> pays) { return pays ? Data(name_of(*pays)) : Data(); }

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

Data drivers_data(const Proposal& proposal) {
  Data::List drivers;
  for (const auto& [stream, share, at_low, at_high] : proposal.drivers) {
    drivers.push_back(Data::object()
                          .set("name", stream)
                          .set("share", share)
                          .set("at_low", at_low)
                          .set("at_high", at_high));
  }
  return drivers;
}

Data months_data(const Proposal& proposal) {
  Data::List months;
  for (const auto& [saving, so_far] : proposal.months) {
    months.push_back(Data::object()
                         .set("month", months.size() + 1)
                         .set("saving", saving)
                         .set("so_far", data_of(so_far)));
  }
  return months;
}

Data hours_data(const Estimate<WallTimePerMonth>& time) {
  const auto hours = [](WallTimePerMonth each) {
    return Ratio((each * unit::month).in(unit::wall_hour));
  };
  return data_of(Estimate<Ratio>{hours(time.value), hours(time.low), hours(time.high)});
}

Data flips_data(const ScenarioResult& result) {
  Data::List flips;
  for (const Flip& flip : result.flips) {
    Data::List changes;
    std::size_t below = flip.lowest;
    for (const auto& [at, above] : flip.changes) {
      changes.push_back(Data::object()
                            .set("at", at)
                            .set("below", result.options[below].name)
                            .set("above", result.options[above].name));
      below = above;
    }
    flips.push_back(Data::object()
                        .set("key", flip.path)
                        .set("unit", base_unit_of(flip.dimension))
                        .set("now", flip.now)
                        .set("changes", std::move(changes)));
  }
  return flips;
}

Data best_data(const ScenarioResult& result, std::optional<std::size_t> best) {
  return best ? Data(result.options[*best].name) : Data();
}

Data sweep_data(const ScenarioResult& result) {
  Data::List points;
  for (const auto& [values, options, best] : result.sweep) {
    Data::List costs;
    for (const auto& [monthly_cost, net_present_value, unsafe] : options) {
      costs.push_back(Data::object()
                          .set("name", result.options[costs.size()].name)
                          .set("monthly_cost", data_of(monthly_cost))
                          .set("net_present_value", data_of(net_present_value))
                          .set("safe", !unsafe));
    }
    points.push_back(Data::object()
                         .set("values", Data::List(values.begin(), values.end()))
                         .set("best", best_data(result, best))
                         .set("options", std::move(costs)));
  }
  return points;
}

Data option_data(const OptionResult& option, const Option& given, bool cash_flow) {
  Data data = Data::object();
  data.set("name", option.name)
      .set("available", !option.lacking)
      .set("safe", !option.unsafe)
      .set("monthly_cost", data_of(option.monthly_cost))
      .set("lines", lines_data(option.lines, false))
      .set("once_lines", lines_data(option.lines, true));
  if (!option.proposal) return data;
  const Proposal& proposal = *option.proposal;
  const BreakEven& even = proposal.break_even;
  data.set("monthly_saving", data_of(proposal.monthly_saving))
      .set("break_even", Data::object()
                             .set("queries_per_refresh", data_of(even.per_refresh))
                             .set("pays_per_refresh", pays_data(even.pays_per_refresh))
                             .set("queries_per_month", data_of(even.per_month))
                             .set("pays", pays_data(even.pays))
                             .set("probability_never", even.probability_never))
      .set("payback_months", data_of(proposal.payback))
      .set("queries_to_repay", data_of(proposal.queries_to_repay))
      .set("net_present_value", data_of(proposal.net_present_value))
      .set("probability_saves", proposal.probability_saves)
      .set("missing", proposal.gaps)
      .set("drivers", drivers_data(proposal))
      .set("more_runs", data_of(proposal.more_runs))
      .set("waiting_hours_saved", hours_data(proposal.waiting_saved))
      .set("waiting_value", data_of(proposal.waiting_value));
  if (given.collision_chance.given())
    data.set("collision_probability", given.collision_chance.mean());
  if (cash_flow) data.set("cash_flow", months_data(proposal));
  return data;
}

}  // namespace

std::string_view name_of(Pays pays) {
  constexpr std::array names{"above", "below", "always", "never"};
  return names.at(static_cast<std::size_t>(pays));
}

Data decide_data(const Decided& decided) {
  const auto& [setup, result, account, cash_flow] = decided;
  Data::List options;
  for (const OptionResult& option : result.options)
    options.push_back(option_data(option, setup.model.options[options.size()], cash_flow));
  Data data = Data::object();
  data.set("name", setup.scenario.name)
      .set("currency", setup.scenario.currency.code)
      .set("unpriced", account.keys_to_set(setup.prices))
      .set("best", best_data(result, result.best))
      .set("options", std::move(options))
      .set("flips", flips_data(result))
      .set("slot_hours_per_tib", result.slot_hours_per_tib);
  if (const auto& elsewhere = result.elsewhere) {
    data.set("best_alone", best_data(result, elsewhere->alone))
        .set("best_prepaid", best_data(result, elsewhere->prepaid));
  }
  if (!result.sweep.empty()) data.set("sweep", sweep_data(result));
  return data;
}

}  // namespace bqworth
