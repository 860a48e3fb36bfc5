// Typed quantities: their spelling and units, and the distributions that they stand for.
#include "input/toml/quantities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "input/dates.hpp"
#include "targets.hpp"

namespace bqworth::fuzz {
namespace {

Setting typed(std::string_view text) {
  return {Setting::Kind::value, "key", std::string(text), {"fuzz.toml", 1}, {}};
}

void check_quantity(std::string_view text, unsigned choice) {
  using namespace measure;
  const std::vector<MeasureRules> measures{
      size(),          byte_count(), slot_ms(),        wall_clock(),  wall_ms(),
      period(),        interval(),   horizon(),        time_travel(), query_count(),
      volume(),        share(),      discount(),       growth(),      discount_rate(),
      confidence(),    factor(),     ratio(),          count(),       hours(),
      hours_a_month(), amount(),     amount_a_month(), hourly_rate(), price()};
  const MeasureRules& rules = measures[choice % measures.size()];
  const Distribution distribution = distribution_of(typed(text), rules);

  const std::array quantiles{distribution.quantile(1e-6), distribution.quantile(0.05),
                             distribution.quantile(0.5), distribution.quantile(0.95),
                             distribution.quantile(1 - 1e-6)};
  const double slack = 1e-9 * std::max(std::abs(quantiles.front()), std::abs(quantiles.back()));
  const auto valid = [&](double value) {
    return value >= rules.least - slack && value <= rules.most + slack;
  };
  require(valid(distribution.mean()), "the mean is in the valid range");
  require(std::ranges::all_of(quantiles, valid), "quantiles are in the valid range");
  require(std::ranges::is_sorted(quantiles, [&](double a, double b) { return a < b - slack; }),
          "quantiles rise");
}

}  // namespace

void quantities(std::string_view input) {
  const unsigned choice = take_choice(input);
  if (choice == '@') {
    moment_of(typed(input), DayEdge::end);
  } else {
    check_quantity(input, choice);
  }
}

// The input is three raw doubles, which reach extremes that mutated digits seldom do.
void distributions(std::string_view input) {
  constexpr std::array forms{"{0}{3} to {1}{3}", "uniform({0}, {1}){3}", "normal({0}, {1}){3}",
                             "triangular({0}, {1}, {2}){3}", "pert({0}, {1}, {2}){3}"};
  const unsigned measure = take_choice(input);
  const char* form = forms[take_choice(input) % forms.size()];
  std::array<double, 3> numbers{};
  if (input.size() < sizeof numbers) return;
  std::memcpy(numbers.data(), input.data(), sizeof numbers);
  input.remove_prefix(sizeof numbers);
  check_quantity(fmt::format(fmt::runtime(form), numbers[0], numbers[1], numbers[2], input),
                 measure);
}

}  // namespace bqworth::fuzz
