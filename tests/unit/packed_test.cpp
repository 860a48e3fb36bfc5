// A packed column against a plain vector, on seeded random changes.
#include "core/packed.hpp"

#include <doctest/doctest.h>

#include <random>

#include "core/units.hpp"

namespace bqworth {

TEST_CASE("a packed column gives back every bit, through appends, changes and removals") {
  std::mt19937_64 random(1);
  for (const int bits : {0, 1, 8, 9, 33, 57, 64}) {
    CAPTURE(bits);
    const std::uint64_t base = random();
    const auto next = [&] {
      return bits == 0 ? base : base ^ std::rotl(random() >> (64 - bits), bits);
    };
    std::vector<std::uint64_t> plain;
    Packed<std::uint64_t> packed;
    for (const std::size_t count : {0, 1, 4095, 9000, 3288}) {
      packed.append(count, [&](std::size_t) { return plain.emplace_back(next()); });
      for (int change = 0; change < 20 && !plain.empty(); ++change) {
        const std::size_t row = random() % plain.size();
        packed.set(row, plain[row] = count == 3288 && change == 0 ? random() : next());
      }
      REQUIRE(std::vector(packed.begin(), packed.end()) == plain);
    }

    const auto stays = [](std::size_t row) { return row % 7 != 0 && (row < 4000 || row > 9000); };
    packed.retain(stays, [](std::uint64_t word) { return word + 1; });
    std::vector<std::uint64_t> left;
    for (std::size_t row = 0; row < plain.size(); ++row) {
      if (stays(row)) left.push_back(plain[row] + 1);
    }
    CHECK(std::vector(packed.begin(), packed.end()) == left);
  }
}

TEST_CASE("an unknown figure stays unknown among packed ones") {
  Packed<Bytes> column;
  column.append(5000, [](std::size_t row) { return unit::mib * static_cast<double>(row); });
  column.set(7, Bytes(unknown));
  column.set(8, Bytes(0.1));
  CHECK(!known(column[7]));
  CHECK(column[8].count() == 0.1);
  CHECK(column[9].count() == 9 * 1024 * 1024);
}

}  // namespace bqworth
