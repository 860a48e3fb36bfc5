#include "stats/formula.hpp"

#include <algorithm>
#include <utility>

#include "stats/block.hpp"

namespace bqworth {
namespace {

Formula combined(Operation operation, Formula a, Formula b) {
  if (a.is_unknown() || b.is_unknown()) return unknown;
  if (a.is_constant() && b.is_constant()) return operate(operation, a.constant(), b.constant());
  return (a.is_constant() ? b : a).graph()->binary(operation, a, b);
}

}  // namespace

Formula operator+(Formula a, Formula b) {
  if (a.is(0)) return b;
  return b.is(0) ? a : combined(Operation::add, a, b);
}

Formula operator-(Formula a, Formula b) {
  if (same(a, b)) return 0;
  return b.is(0) ? a : combined(Operation::subtract, a, b);
}

Formula operator*(Formula a, Formula b) {
  if (a.is(0) || b.is(0)) return 0;
  if (a.is(1)) return b;
  return b.is(1) ? a : combined(Operation::multiply, a, b);
}

Formula operator/(Formula a, Formula b) {
  if (b.is(0)) return unknown;
  if (a.is(0)) return 0;
  if (same(a, b)) return 1;
  if (b.is_constant() && !a.is_constant()) return a * (1 / b.constant());
  return combined(Operation::divide, a, b);
}

Formula lesser(Formula a, Formula b) {
  if (a.is(infinity)) return b;
  return b.is(infinity) ? a : combined(Operation::lesser, a, b);
}

Formula greater(Formula a, Formula b) { return combined(Operation::greater, a, b); }

Formula power(Formula positive_base, Formula exponent) {
  if (positive_base.is(1) || exponent.is(0)) return 1;
  return combined(Operation::power, positive_base, exponent);
}

Formula computed(const Kernel& kernel, const std::vector<Formula>& arguments) {
  if (std::ranges::any_of(arguments, &Formula::is_unknown)) return unknown;
  const auto drawn = std::ranges::find_if_not(arguments, &Formula::is_constant);
  if (drawn != arguments.end()) return drawn->graph()->call(kernel, arguments);

  std::vector<double> values(arguments.size());
  std::vector<const double*> blocks(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    values[i] = arguments[i].constant();
    blocks[i] = &values[i];
  }
  double result = unknown;
  kernel(blocks, {&result, 1});
  return result;
}

bool has_band(Formula formula) {
  return formula.is_constant() ? !formula.is_unknown()
                               : formula.graph()->nodes()[formula.node()].banded;
}

Formula Graph::input(const std::string& stream, const Distribution& distribution) {
  if (distribution.is_exact() || pins_.contains(stream))
    return pinned_or(stream, distribution.mean());
  consulted_.insert(stream);
  const auto [entry, is_new] = known_inputs_.try_emplace({stream, distribution});
  if (is_new) {
    const bool banded = distribution.family() != Distribution::Family::single_run;
    entry->second = added({Operation::input, {}, inputs_.size(), banded});
    inputs_.push_back({stream, distribution});
  }
  return entry->second;
}

Formula Graph::pinned_or(const std::string& path, Formula formula) {
  consulted_.insert(path);
  const auto pin = pins_.find(path);
  return pin != pins_.end() ? pin->second : formula;
}

Formula Graph::binary(Operation operation, Formula a, Formula b) {
  const auto key = [](Formula operand) {
    return operand.is_constant() ? OperandKey(0, operand.constant())
                                 : OperandKey(operand.node() + 1, 0);
  };
  const auto [entry, is_new] = known_nodes_.try_emplace({operation, key(a), key(b)});
  if (is_new) entry->second = added({operation, {a, b}, 0, has_band(a) && has_band(b)});
  return entry->second;
}

Formula Graph::call(const Kernel& kernel, const std::vector<Formula>& arguments) {
  kernels_.push_back(kernel);
  return added({Operation::kernel, arguments, kernels_.size() - 1,
                std::ranges::all_of(arguments, has_band)});
}

Formula Graph::added(Node node) {
  nodes_.push_back(std::move(node));
  return {this, nodes_.size() - 1};
}

}  // namespace bqworth
