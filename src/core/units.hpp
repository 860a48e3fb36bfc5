// Units as types, so that bytes, slot time, months and money cannot be mixed up.
#pragma once

#include <cmath>
#include <compare>
#include <limits>

namespace bqworth {

// A figure that nobody gave. It spreads through arithmetic, so it can never pass for zero.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline bool known(double number) { return !std::isnan(number); }

// The exponents of the base units. Calendar time and a job's wall clock are kept apart.
struct Dimension {
  int money = 0;  // in the scenario's currency
  int bytes = 0;
  int slot_ms = 0;
  int wall_ms = 0;
  int months = 0;  // of 730 hours
  int queries = 0;

  constexpr Dimension times(Dimension other, int power) const {
    return {money + power * other.money,     bytes + power * other.bytes,
            slot_ms + power * other.slot_ms, wall_ms + power * other.wall_ms,
            months + power * other.months,   queries + power * other.queries};
  }

  friend constexpr bool operator==(Dimension, Dimension) = default;
};

// `Number` is a double, or a formula that stands for many draws of one.
template <Dimension D, class Number = double>
class Quantity {
 public:
  template <class Other>
  using With = Quantity<D, Other>;

  static constexpr Dimension dimension = D;

  constexpr Quantity() = default;
  constexpr explicit Quantity(Number base_units) : count_(base_units) {}

  // In base units: bytes, slot-ms, ms, months.
  constexpr Number count() const { return count_; }
  constexpr Number in(Quantity<D> unit) const { return count_ / unit.count(); }

  friend constexpr Quantity operator+(Quantity a, Quantity b) {
    return Quantity(a.count_ + b.count_);
  }
  friend constexpr Quantity operator-(Quantity a, Quantity b) {
    return Quantity(a.count_ - b.count_);
  }
  friend constexpr Quantity operator*(Quantity a, Number b) { return Quantity(a.count_ * b); }
  friend constexpr Quantity operator*(Number a, Quantity b) { return Quantity(a * b.count_); }
  friend constexpr Quantity operator/(Quantity a, Number b) { return Quantity(a.count_ / b); }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  friend constexpr auto operator<=>(Quantity, Quantity) = default;

 private:
  Number count_{};
};

template <Dimension A, class M, Dimension B, class N>
constexpr auto operator*(Quantity<A, M> a, Quantity<B, N> b) {
  return Quantity<A.times(B, 1), decltype(a.count() * b.count())>(a.count() * b.count());
}

template <Dimension A, class M, Dimension B, class N>
constexpr auto operator/(Quantity<A, M> a, Quantity<B, N> b) {
  return Quantity<A.times(B, -1), decltype(a.count() / b.count())>(a.count() / b.count());
}

template <Dimension D>
bool known(Quantity<D> quantity) {
  return known(quantity.count());
}

using Ratio = Quantity<Dimension{}>;
using Money = Quantity<Dimension{.money = 1}>;
using Bytes = Quantity<Dimension{.bytes = 1}>;
using SlotTime = Quantity<Dimension{.slot_ms = 1}>;
using WallTime = Quantity<Dimension{.wall_ms = 1}>;
using Period = Quantity<Dimension{.months = 1}>;
using Queries = Quantity<Dimension{.queries = 1}>;

using Volume = decltype(Queries() / Period());
using MoneyPerMonth = decltype(Money() / Period());
using MoneyPerQuery = decltype(Money() / Queries());
using BytePrice = decltype(Money() / Bytes());
using SlotPrice = decltype(Money() / SlotTime());
using WallTimePerMonth = decltype(WallTime() / Period());

namespace unit {

inline constexpr Bytes kib{1024.0};
inline constexpr Bytes mib = kib * 1024.0;
inline constexpr Bytes gib = mib * 1024.0;
inline constexpr Bytes tib = gib * 1024.0;
inline constexpr Bytes pib = tib * 1024.0;

inline constexpr SlotTime slot_second{1000.0};
inline constexpr SlotTime slot_hour = slot_second * 3600.0;

inline constexpr WallTime wall_second{1000.0};
inline constexpr WallTime wall_hour = wall_second * 3600.0;

inline constexpr Period month{1.0};
inline constexpr Period year = month * 12.0;
inline constexpr Period hour = month / 730.0;
inline constexpr Period day = month * 24.0 / 730.0;

inline constexpr Queries query{1.0};
inline constexpr Money money{1.0};

}  // namespace unit
}  // namespace bqworth
