// A scenario's prices as formulas, and a record of which of them a result rests on.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "pricing/price_list.hpp"
#include "pricing/scenario.hpp"

namespace bqworth {

// One line of a bill.
struct Charge {
  BillingUnit unit = BillingUnit::amount;
  Formula quantity;
  Drawn<Money> price;  // for one unit

  Drawn<Money> cost() const { return price * quantity; }
};

struct PricesUsed {
  using Key = std::pair<Rate, std::string>;  // the rate and its location

  std::set<Key> listed;
  std::set<Key> own;
  std::set<Key> missing;
  bool overhead = false;
  bool model_rate = false;

  void merge(const PricesUsed& other);
};

class Rates {
 public:
  // `home` is where work without a location of its own runs.
  Rates(const Scenario& scenario, const PriceList& prices, Graph& graph,
        std::string_view home = default_location);

  const Scenario& scenario() const { return scenario_; }
  const PricesUsed& used() const { return used_; }

  // `quantity` of the rate's billing unit. A price that is not known makes an unknown cost.
  Charge charge(Rate rate, Formula quantity, std::string_view location);
  Formula overhead();
  // CREATE MODEL's price as a multiple of a query's.
  double model_multiple();

 private:
  const Scenario& scenario_;
  const PriceList& prices_;
  Graph& graph_;
  std::string home_;
  PricesUsed used_;
};

}  // namespace bqworth
