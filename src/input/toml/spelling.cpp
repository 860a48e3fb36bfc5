#include "input/toml/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/currency.hpp"
#include "core/number.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace bqworth {
namespace {

using Shape = Spelling::Shape;

struct Function {
  std::string_view name;
  Shape shape;
  std::size_t arguments;
  std::string_view form;
};

constexpr std::array<Function, 4> functions{{
    {"uniform", Shape::uniform, 2, "uniform(low, high)"},
    {"normal", Shape::normal, 2, "normal(mean, sd)"},
    {"triangular", Shape::triangular, 3, "triangular(low, likeliest, high)"},
    {"pert", Shape::pert, 3, "pert(low, likeliest, high)"},
}};

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

// What word processors make of a space and a minus sign.
std::string plain(std::string text) {
  for (const auto& [fancy, simple] : std::array<std::pair<std::string_view, const char*>, 4>{
           {{"\u00A0", " "}, {"\u202F", " "}, {"\t", " "}, {"\u2212", "-"}}}) {
    for (auto at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at)) {
      text.replace(at, fancy.size(), simple);
    }
  }
  return text;
}

// Takes "$" or "USD" off either end of `text`.
std::string take_currency(std::string_view& text) {
  std::size_t length = 0;
  std::string code;
  for (const auto& [name, symbol] : Currency::symbols) {
    if (!text.starts_with(symbol)) continue;
    code = name;
    length = symbol.size();
  }
  const auto letters = std::ranges::find_if_not(text, is_capital) - text.begin();
  if (letters == 3) code = text.substr(0, length = 3);
  text = trimmed(text.substr(length));
  return code;
}

class Speller {
 public:
  Speller(const Setting& setting, std::string_view example, bool money)
      : setting_(setting), example_(example), money_(money) {}

  Spelling read() const {
    const std::string whole = plain(setting_.value());
    const std::string_view text = trimmed(whole);
    Spelling spelling;
    std::string_view last_unit;
    if (const std::size_t open = text.find('('); open != std::string_view::npos) {
      const std::size_t close = text.find(')', open);
      if (close == std::string_view::npos) setting_.refuse("has no closing bracket", "Add one");
      spelling = call(text.substr(0, open), text.substr(open + 1, close - open - 1));
      last_unit = trimmed(text.substr(close + 1));
    } else if (const auto to = lower_case(text).find(" to "); to != std::string::npos) {
      spelling = {Shape::range, {term(text.substr(0, to)), term(text.substr(to + 4))}};
    } else {
      spelling = {Shape::single, {term(text)}};
    }
    Spelling::Term& last = spelling.terms.back();
    if (!last_unit.empty() && money_ && last.currency.empty()) {
      last.currency = take_currency(last_unit);
    }
    last.unit = lower_case(trimmed(fmt::format("{} {}", last.unit, last_unit)));
    const Spelling::Term& first = spelling.terms.front();
    if (spelling.shape == Shape::range && first.multiple == 1 && last.multiple > 1 &&
        first.number > 0 && first.number * last.multiple < last.number) {
      setting_.refuse("may mean the k or M for both ends, or for one",
                      "Write both in full, or as in \"1k to 5k\"");
    }
    // In "10% to 20% / year" the first term's unit is the start of the last one's.
    for (Spelling::Term& each : spelling.terms) {
      if (each.unit.empty() || last.unit.starts_with(each.unit + " ")) each.unit = last.unit;
    }
    return spelling;
  }

 private:
  Spelling call(std::string_view name, std::string_view arguments) const {
    const auto function = std::ranges::find(functions, lower_case(trimmed(name)), &Function::name);
    if (function == functions.end()) {
      setting_.refuse("is no known distribution",
                      "Use \"A to B\", uniform(a, b), normal(mean, sd), triangular(a, m, b) or "
                      "pert(a, m, b)");
    }
    if (static_cast<std::size_t>(std::ranges::count(arguments, ',')) + 1 != function->arguments) {
      setting_.refuse(fmt::format("does not have {} numbers", function->arguments),
                      fmt::format("Write {}, with no commas inside the numbers", function->form));
    }
    Spelling spelling{function->shape, {}};
    while (spelling.terms.size() < function->arguments) {
      const std::size_t comma = std::min(arguments.find(','), arguments.size());
      spelling.terms.push_back(term(arguments.substr(0, comma)));
      arguments.remove_prefix(std::min(comma + 1, arguments.size()));
    }
    return spelling;
  }

  Spelling::Term term(std::string_view text) const {
    Spelling::Term result;
    text = trimmed(text);
    if (money_) result.currency = take_currency(text);
    result.number = take_figure(text);
    result.multiple = take_multiple(text);
    result.number *= result.multiple;
    text = trimmed(text);
    if (money_ && result.currency.empty()) result.currency = take_currency(text);
    if (text.starts_with('-') || text.starts_with("..") || text.starts_with("–")) {
      setting_.refuse("is not a number or a range", "Write a range as \"A to B\"");
    }
    result.unit = lower_case(text);
    return result;
  }

  // A number whose whole part may hold underscores, and commas between thousands.
  double take_figure(std::string_view& text) const {
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    std::string digits(text.substr(0, text.find_first_not_of("0123456789,_", sign)));
    if (!well_grouped(digits.substr(sign), ',', DigitGroups::thousands)) refuse_comma();
    const std::string_view tail = text.substr(digits.size());
    std::erase_if(digits, [](char letter) { return letter == ',' || letter == '_'; });
    const bool range_follows = tail.starts_with("..");
    if (!range_follows) digits += tail;

    std::string_view unread = digits;
    const double number = take_number(unread).value_or(unknown);
    if (!std::isfinite(number))
      setting_.refuse("is not a number", fmt::format("Write it like {}", example_));
    text = range_follows ? tail : text.substr(text.size() - unread.size());
    if (text.starts_with(',')) refuse_comma();
    return number;
  }

  static double take_multiple(std::string_view& text) {
    const bool alone = text.size() == 1 || (text.size() > 1 && (text[1] == ' ' || text[1] == '/'));
    if (!alone || (text[0] != 'k' && text[0] != 'K' && text[0] != 'M')) return 1;
    const double multiple = text[0] == 'M' ? 1e6 : 1e3;
    text.remove_prefix(1);
    return multiple;
  }

  [[noreturn]] void refuse_comma() const {
    setting_.refuse("has a decimal comma", "Write decimals with a point, as in 1.5");
  }

  const Setting& setting_;
  std::string_view example_;
  bool money_;
};

}  // namespace

Spelling spelling_of(const Setting& setting, std::string_view example, bool money) {
  return Speller(setting, example, money).read();
}

}  // namespace bqworth
