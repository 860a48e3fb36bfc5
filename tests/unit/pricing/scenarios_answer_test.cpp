// The engine's answer on the ways of paying. The user's prices are synthetic.
#include "engine/scenarios.hpp"
#include "support/program.hpp"

namespace bqworth::test {

TEST_CASE("the engine says of each price whether it is listed, the user's own or missing") {
  Sources sources;
  sources.add("ours.toml",
              "region = 'aws-us-east-1'\nprice_per_tib = 5\nlocation.eu.price_per_tib = 4\n");
  ScenariosRequest request;
  for (const char* name : {"on-demand", "ours.toml"})
    request.scenarios.asked_for.push_back({Setting::Kind::value, "scenario", name, {}, {}});
  const ScenariosResult result = answer(request, sources);

  REQUIRE(result.ways.size() == 2);
  CHECK(result.ways[0].prices.front().kind == PriceInUse::Kind::listed);
  CHECK(result.ways[0].prices.front().price == Money(6.25));
  const std::vector<PriceInUse>& ours = result.ways[1].prices;
  CHECK(ours.front().kind == PriceInUse::Kind::own);
  CHECK(ours.front().price == Money(5));
  CHECK(ours.at(1).kind == PriceInUse::Kind::missing);
  CHECK(ours.back().kind == PriceInUse::Kind::own_for_location);
  CHECK(ours.back().price == Money(4));
  CHECK(result.notes.at(0).id == "unpriced");
}

}  // namespace bqworth::test
