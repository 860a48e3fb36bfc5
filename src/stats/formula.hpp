// Arithmetic on uncertain numbers. It is recorded as a graph, from which expectations and draws
// are both worked out; whatever is certain is folded into a plain number on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "core/units.hpp"
#include "stats/distribution.hpp"

namespace bqworth {

class Graph;

class Formula {
 public:
  constexpr Formula(double constant = 0) : constant_(constant) {}

  bool is_constant() const { return graph_ == nullptr; }
  bool is(double number) const { return is_constant() && constant_ == number; }
  bool is_unknown() const { return is_constant() && !known(constant_); }
  double constant() const { return constant_; }
  Graph* graph() const { return graph_; }
  std::size_t node() const { return node_; }

  // Whether both are the same number in every draw because they were built alike.
  friend bool same(Formula a, Formula b) {
    return a.graph_ == b.graph_ && a.node_ == b.node_ && a.constant_ == b.constant_;
  }

 private:
  friend class Graph;
  Formula(Graph* graph, std::size_t node) : graph_(graph), node_(node) {}

  Graph* graph_ = nullptr;
  std::size_t node_ = 0;
  double constant_ = 0;
};

// A quantity that may differ from draw to draw.
template <class Q>
using Drawn = typename Q::template With<Formula>;

// Anything with an unknown operand is unknown, except that zero times anything is zero.
Formula operator+(Formula a, Formula b);
// A difference within rounding error of its operands is exactly zero, so that ties are ties.
Formula operator-(Formula a, Formula b);
Formula operator*(Formula a, Formula b);
Formula operator/(Formula a, Formula b);
Formula lesser(Formula a, Formula b);
Formula greater(Formula a, Formula b);
Formula power(Formula positive_base, Formula exponent);

// Works out a block of results from a block of each argument, for what arithmetic cannot say.
using Kernel = std::function<void(std::span<const double* const> arguments, std::span<double>)>;
Formula computed(const Kernel& kernel, const std::vector<Formula>& arguments);

enum class Operation : std::uint8_t {
  input,
  add,
  subtract,
  multiply,
  divide,
  lesser,
  greater,
  power,
  kernel,
};

// Values, by key path, that stand in for inputs: how sweeps and flip points ask "what if".
using Pins = std::map<std::string, double>;

// Owns the nodes of the formulas made from its inputs. A node's operands come before it.
class Graph {
 public:
  struct Input {
    std::string stream;  // inputs on one stream move together
    Distribution distribution;
  };

  struct Node {
    Operation operation = Operation::input;
    std::vector<Formula> operands;
    std::size_t index = 0;  // into inputs() or kernels()
    bool banded = true;     // false when it depends on a single run
  };

  explicit Graph(Pins pins = {}) : pins_(std::move(pins)) {}
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Formula input(const std::string& stream, const Distribution& distribution);
  // The pin on `path`, if there is one, else `formula`.
  Formula pinned_or(const std::string& path, Formula formula);
  Formula binary(Operation operation, Formula a, Formula b);
  Formula call(const Kernel& kernel, const std::vector<Formula>& arguments);

  // The paths that a pin would have changed.
  const std::set<std::string>& consulted() const { return consulted_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<Input>& inputs() const { return inputs_; }
  const std::vector<Kernel>& kernels() const { return kernels_; }

 private:
  Formula added(Node node);

  using OperandKey = std::pair<std::size_t, double>;
  Pins pins_;
  std::set<std::string> consulted_;
  std::vector<Node> nodes_;
  std::vector<Input> inputs_;
  std::vector<Kernel> kernels_;
  std::map<std::pair<std::string, Distribution>, Formula> known_inputs_;
  std::map<std::tuple<Operation, OperandKey, OperandKey>, Formula> known_nodes_;
};

// Its value with every input at its mean, which is its expectation if it is linear in them.
double at_means(Formula formula);

// Whether the formula is known and rests on no figure that was seen only once.
bool has_band(Formula formula);

}  // namespace bqworth
