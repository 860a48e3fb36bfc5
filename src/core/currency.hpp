// The currency in which a scenario's money is counted.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace bqworth {

struct Currency {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> symbols{
      {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}, {"INR", "₹"}}};

  std::string code = "USD";  // ISO 4217

  // What stands before an amount: "$", or "CHF ".
  std::string prefix() const {
    for (const auto& [name, symbol] : symbols) {
      if (name == code) return std::string(symbol);
    }
    return code + " ";
  }

  friend bool operator==(const Currency&, const Currency&) = default;
};

}  // namespace bqworth
