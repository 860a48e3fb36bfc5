#include "stats/block.hpp"

#include <Eigen/Core>

namespace bqworth {
namespace {

constexpr double rounding_error = 1e-12;  // relative

template <int Size, int Alignment>
void operate_on(Operation operation, const double* first, const double* second, double* output) {
  using Array = Eigen::Array<double, Size, 1>;
  const Eigen::Map<const Array, Alignment> a(first);
  const Eigen::Map<const Array, Alignment> b(second);
  Eigen::Map<Array, Alignment> result(output);
  switch (operation) {
    case Operation::add:
      result = a + b;
      break;
    case Operation::subtract:
      result = a - b;
      result = (result.abs() < rounding_error * a.abs()).select(0.0, result);
      break;
    case Operation::multiply:
      result = a * b;
      break;
    case Operation::divide:
      result = a / b;
      break;
    case Operation::lesser:
      result = a.min(b);
      break;
    case Operation::greater:
      result = a.max(b);
      break;
    case Operation::power:
      result = (a.log() * b).exp();
      break;
    case Operation::input:
    case Operation::kernel:
      break;
  }
}

}  // namespace

double operate(Operation operation, double a, double b) {
  double result = unknown;
  operate_on<1, Eigen::Unaligned>(operation, &a, &b, &result);
  return result;
}

void operate(Operation operation, const Block& a, const Block& b, Block& result) {
  operate_on<block_size, Eigen::Aligned64>(operation, a.draws.data(), b.draws.data(),
                                           result.draws.data());
}

}  // namespace bqworth
