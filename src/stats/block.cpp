#include "stats/block.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>

#include "core/vectorised.hpp"

namespace bqworth {
namespace {

constexpr double rounding_error = 1e-12;  // relative

double lane_of(double number, std::size_t /*lane*/) { return number; }
double lane_of(const Block& block, std::size_t lane) { return block.draws[lane]; }

double difference(double a, double b) {
  return std::abs(a - b) < rounding_error * std::abs(a) ? 0 : a - b;
}

// Eigen has the vector logarithm and exponential that the compiler lacks.
template <int Size>
[[gnu::noinline]] void raise_to(const auto& a, const auto& b, double* result) {
  Eigen::Array<double, Size, 1> base;
  Eigen::Array<double, Size, 1> exponent;
  for (std::size_t i = 0; i < Size; ++i) {
    base.data()[i] = lane_of(a, i);
    exponent.data()[i] = lane_of(b, i);
  }
  exponent *= base.log();  // in a pass of its own, as the processor overlaps short chains better
  Eigen::Map<decltype(base)>{result} = exponent.exp();
}

template <int Size>
void operate_on(Operation operation, const auto& a, const auto& b, double* __restrict result) {
  const auto each = [&](auto rule) {
    for (std::size_t i = 0; i < Size; ++i) result[i] = rule(lane_of(a, i), lane_of(b, i));
  };
  switch (operation) {
    case Operation::add:
      return each(std::plus());
    case Operation::subtract:
      return each(difference);
    case Operation::multiply:
      return each(std::multiplies());
    case Operation::divide:
      return each(std::divides());
    case Operation::lesser:
      return each([](double x, double y) { return std::min(x, y); });
    case Operation::greater:
      return each([](double x, double y) { return std::max(x, y); });
    case Operation::power:
      return raise_to<Size>(a, b, result);
    case Operation::input:
    case Operation::kernel:
      return;
  }
}

}  // namespace

double operate(Operation operation, double a, double b) {
  double result = unknown;
  operate_on<1>(operation, a, b, &result);
  return result;
}

BQWORTH_VECTORISED
void operate(Operation operation, const Block& a, const Block& b, Block& __restrict result) {
  operate_on<block_size>(operation, a, b, result.draws.data());
}

BQWORTH_VECTORISED
void operate(Operation operation, const Block& a, double b, Block& __restrict result) {
  operate_on<block_size>(operation, a, b, result.draws.data());
}

BQWORTH_VECTORISED
void operate(Operation operation, double a, const Block& b, Block& __restrict result) {
  operate_on<block_size>(operation, a, b, result.draws.data());
}

}  // namespace bqworth
