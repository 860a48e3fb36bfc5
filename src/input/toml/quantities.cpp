#include "input/toml/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "input/toml/spelling.hpp"

namespace bqworth {
namespace {

using Shape = Spelling::Shape;

// Truncating more than this away would leave something else than what was typed.
constexpr double least_share_in_range = 0.25;

double in_base_units(const Spelling::Term& term, const Setting& setting,
                     const MeasureRules& measure, const Currency& currency) {
  if (!term.currency.empty() && term.currency != currency.code) {
    setting.refuse(fmt::format("is in {}", term.currency),
                   currency.code.empty()
                       ? "The scenarios differ in currency; run them one at a time"
                       : fmt::format("Give it in the scenario's currency, {}", currency.code));
  }
  if (term.unit.empty() && term.number == 0) return 0;
  const std::optional<double> scale = measure.scale_of(term.unit);
  if (!scale) {
    setting.refuse(term.unit.empty() ? "has no unit"
                                     : fmt::format("has the wrong unit, {}", in_quotes(term.unit)),
                   fmt::format("Write it like {}", measure.example));
  }
  if (term.unit.empty() && std::abs(term.number) >= measure.bare_below) {
    setting.refuse("has no % sign", fmt::format("Write \"{}%\" if that is meant", term.number));
  }
  const double value = term.number * *scale;
  if (std::abs(value) > MeasureRules().most) setting.refuse("is too large", "Check its unit");
  return value;
}

Distribution shaped(Shape shape, const std::vector<double>& numbers) {
  switch (shape) {
    case Shape::range:
      return Distribution::range(numbers[0], numbers[1]);
    case Shape::uniform:
      return Distribution::uniform(numbers[0], numbers[1]);
    case Shape::normal:
      return Distribution::normal(numbers[0], numbers[1]);
    case Shape::triangular:
      return Distribution::triangular(numbers[0], numbers[1], numbers[2]);
    case Shape::pert:
      return Distribution::pert(numbers[0], numbers[1], numbers[2]);
    case Shape::single:
      break;
  }
  return Distribution::exact(numbers[0]);
}

}  // namespace

Distribution distribution_of(const Setting& setting, const MeasureRules& measure,
                             const Currency& currency) {
  const Spelling spelling = spelling_of(setting, measure.example, measure.money);
  std::vector<double> numbers;
  numbers.reserve(spelling.terms.size());
  for (const Spelling::Term& term : spelling.terms) {
    numbers.push_back(in_base_units(term, setting, measure, currency));
  }
  if (spelling.shape == Shape::normal) {
    if (numbers[1] < 0) setting.refuse("has a negative deviation", "Write normal(mean, sd)");
  } else if (!std::ranges::is_sorted(numbers)) {
    setting.refuse("is out of order", "Write the lowest number first and the highest last");
  }
  if (spelling.shape == Shape::range && numbers[0] > 0 && numbers[1] > 1e6 * numbers[0]) {
    setting.refuse("spans over six orders of magnitude", "Check its units, or narrow it");
  }
  const Distribution distribution = shaped(spelling.shape, numbers);
  // The share is not a number where the part in range is lost in the rounding of the whole.
  if (!(distribution.share_within(measure.least, measure.most) >= least_share_in_range)) {
    setting.refuse("is out of range", fmt::format("It must be {}", measure.valid));
  }
  return distribution.truncated(measure.least, measure.most);
}

std::size_t whole_number(const Setting& setting, std::size_t least, std::size_t most) {
  const double number = exact_quantity(setting, measure::count()).count();
  if (number != std::floor(number) || number < static_cast<double>(least) ||
      number > static_cast<double>(most)) {
    setting.refuse("is out of range", fmt::format("Give a whole number from {} to {}", least,
                                                  fmt::group_digits(most)));
  }
  return static_cast<std::size_t>(number);
}

Quantities::Quantities(Currency currency, const Setting* inputs)
    : currency_(std::move(currency)), inputs_(inputs) {}

const Setting& Quantities::source_of(const Setting& setting) const {
  const Setting* input = inputs_ != nullptr ? inputs_->find(trimmed(setting.value())) : nullptr;
  return input != nullptr ? *input : setting;
}

const Setting& Quantities::resolved(const Setting& setting, const MeasureRules& measure) {
  if (measure.money && currency_.code.empty()) {
    setting.refuse("is in no one currency, as the scenarios' currencies differ",
                   "Run them one at a time with --scenario");
  }
  const Setting& source = source_of(setting);
  used_.insert(&source);
  const bool a_name = setting.text.find_first_of("0123456789") == std::string::npos;
  if (&source == &setting && a_name && inputs_ != nullptr) {
    if (const auto likely = nearest(trimmed(setting.text), unused_inputs())) {
      setting.refuse("is neither a number nor one of the [inputs]", suggestion(*likely, {*likely}));
    }
  }
  return source;
}

std::vector<std::string> Quantities::unused_inputs() const {
  std::vector<std::string> names;
  if (inputs_ == nullptr) return names;
  for (const Setting& input : inputs_->children) {
    if (!used_.contains(&input)) names.push_back(input.key);
  }
  return names;
}

void Quantities::record(GivenFigure figure) {
  if (recorded_.insert(figure.path).second) figures_.push_back(std::move(figure));
}

std::string Quantities::path_of(const Setting& setting, std::string_view table_path) {
  return table_path.empty() ? setting.key : fmt::format("{}.{}", table_path, setting.key);
}

}  // namespace bqworth
