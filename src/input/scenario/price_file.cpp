#include "input/scenario/price_file.hpp"

#include "input/builtin.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {

PriceList builtin_price_list() {
  const Setting file = parse_toml(builtin_prices().front().text, "prices.toml");
  const auto child = [](const Setting& table, std::string_view key) -> const Setting& {
    return table.required(key, "...");
  };
  PriceList list;
  for (const RateInfo& rate : all_rates) {
    for (const Setting* row : child(child(file, "rates"), rate.id).items()) {
      const double usd = exact_quantity(child(*row, "usd"), measure::price()).count();
      const Setting& source = child(child(file, "sources"), child(*row, "source").value());
      for (const std::string& location : child(*row, "locations").values()) {
        list.prices.push_back({rate.rate, location, usd, child(source, "text").value(),
                               child(source, "date").value()});
      }
    }
  }
  return list;
}

}  // namespace bqworth
