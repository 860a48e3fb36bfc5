#include "report/price_columns.hpp"

namespace bqworth {

std::string source_of(const PriceInUse& price) {
  return price.is_own() ? "your own" : price.source;
}

Columns<PriceRow> price_columns() {
  using Row = const PriceRow&;
  const auto has_scenario = [](Row row) { return row.scenario != nullptr; };
  const auto currency = [](Row row) { return row.scenario ? row.scenario->currency : Currency(); };
  const auto key = [](Row row) {
    return row.kind == PriceInUse::Kind::own_for_location ? location_key(row.rate, row.location)
                                                          : std::string(info(row.rate).key);
  };
  Columns<PriceRow> columns(currency);
  columns.add("scenario", "", [](Row row) { return row.scenario->name; }).only_where(has_scenario);
  columns.add("rate", "Rate", [](Row row) { return info(row.rate).id; });
  columns.add("key", "", key).not_in_sheet();
  columns.add("location", "Region", &PriceRow::location).in_sheet_as("region");
  columns.add("currency", "", [=](Row row) { return currency(row).code; });
  columns.add("price", "Price", [](Row row) { return UnitPrice{row.price}; });
  columns.add("unit", "Per", [](Row row) { return name_of(info(row.rate).unit); });
  columns.add("discount", "", [](Row row) { return Share{row.scenario->discount.mean().count()}; })
      .only_where(has_scenario)
      .not_in_json();
  columns.add("date", "Date", &PriceRow::date).null_if_empty();
  columns.add("source", "Source", source_of).null_if_empty().shown_as([](Row row) {
    if (row.is_own()) return "your own, in " + row.scenario->name;
    return known(row.price) ? row.source : "";
  });
  return columns;
}

}  // namespace bqworth
