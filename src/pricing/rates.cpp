#include "pricing/rates.hpp"

namespace bqworth {

void PricesUsed::merge(const PricesUsed& other) {
  listed.insert(other.listed.begin(), other.listed.end());
  own.insert(other.own.begin(), other.own.end());
  missing.insert(other.missing.begin(), other.missing.end());
  overhead = overhead || other.overhead;
  model_rate = model_rate || other.model_rate;
}

Rates::Rates(const Scenario& scenario, const PriceList& prices, Graph& graph, std::string_view home)
    : scenario_(scenario), prices_(prices), graph_(graph), home_(home) {}

Charge Rates::charge(Rate rate, Formula quantity, std::string_view location) {
  if (location.empty()) location = home_;
  if (!scenario_.region.empty()) location = scenario_.region;

  Drawn<Money> price(unknown);
  std::set<PricesUsed::Key>* record = &used_.missing;
  if (const Assumption<Money>* own = scenario_.own_price(rate, location)) {
    price = own->drawn(graph_);
    record = &used_.own;
  } else if (const ListPrice* listed = prices_.find(rate, location)) {
    price = Drawn<Money>(listed->usd * scenario_.exchange_rate.drawn(graph_).count());
    if (scenario_.exchange_rate.given()) record = &used_.listed;
  }
  if (scenario_.location_price(rate, location) == nullptr) {
    price = Drawn<Money>(graph_.pinned_or(scenario_.path_of(info(rate).key), price.count()));
  }
  // A quantity of zero costs nothing at any price, so its price is not recorded as missing.
  if (!quantity.is(0) || record != &used_.missing) record->emplace(rate, location);
  return {info(rate).unit, quantity, price * (1 - scenario_.discount.drawn(graph_).count())};
}

Formula Rates::overhead() {
  used_.overhead = true;
  return scenario_.overhead.drawn(graph_).count();
}

// $312.50 a TiB against $6.25. JOBS does not record the model's type, and Google's own billing
// query assumes this rate for every CREATE_MODEL.
double Rates::model_multiple() {
  used_.model_rate = true;
  return 50;
}

}  // namespace bqworth
