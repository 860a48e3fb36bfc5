#include "stats/program.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <map>
#include <set>
#include <string_view>

namespace bqworth {
namespace {

// In ascending order, which puts operands first.
std::set<std::size_t> nodes_needed(const Graph& graph, std::span<const Formula> outputs) {
  std::set<std::size_t> needed;
  std::vector<Formula> pending(outputs.begin(), outputs.end());
  while (!pending.empty()) {
    const Formula formula = pending.back();
    pending.pop_back();
    if (formula.is_constant() || !needed.insert(formula.node()).second) continue;
    const auto& operands = graph.nodes()[formula.node()].operands;
    pending.insert(pending.end(), operands.begin(), operands.end());
  }
  return needed;
}

}  // namespace

Program::Program(std::span<const Formula> outputs) {
  std::map<std::size_t, std::size_t> node_blocks;
  std::map<double, std::size_t> constant_blocks;
  const auto new_block = [this](double value) {
    initial_.push_back(value);
    return initial_.size() - 1;
  };
  const auto block_of = [&](Formula formula) {
    if (!formula.is_constant()) return node_blocks.at(formula.node());
    if (formula.is_unknown()) return new_block(unknown);
    const auto [entry, is_new] = constant_blocks.try_emplace(formula.constant());
    if (is_new) entry->second = new_block(formula.constant());
    return entry->second;
  };

  const auto drawn = std::ranges::find_if_not(outputs, &Formula::is_constant);
  if (drawn != outputs.end()) {
    const Graph& graph = *drawn->graph();
    for (const std::size_t index : nodes_needed(graph, outputs)) {
      const Graph::Node& node = graph.nodes()[index];
      const std::size_t result = node_blocks[index] = new_block(0);
      if (node.operation == Operation::input) {
        inputs_.push_back(graph.inputs()[node.index]);
        input_blocks_.push_back(result);
        continue;
      }
      Step step{node.operation, {}, result, nullptr};
      for (const Formula operand : node.operands) step.operands.push_back(block_of(operand));
      if (node.operation == Operation::kernel) step.kernel = &graph.kernels()[node.index];
      steps_.push_back(std::move(step));
    }
  }
  for (const Formula formula : outputs) output_blocks_.push_back(block_of(formula));
}

std::vector<bool> Program::linear_inputs() const {
  std::map<std::string_view, std::size_t> streams;
  for (const Graph::Input& input : inputs_) streams.try_emplace(input.stream, streams.size());

  using Streams = boost::dynamic_bitset<>;
  Streams bent(streams.size());
  std::vector<Streams> uses(initial_.size(), bent);
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    uses[input_blocks_[i]].set(streams[inputs_[i].stream]);
  }
  for (const Step& step : steps_) {
    for (const std::size_t operand : step.operands) uses[step.result] |= uses[operand];
    if (step.operation == Operation::multiply) {
      bent |= uses[step.operands[0]] & uses[step.operands[1]];
    } else if (step.operation == Operation::divide) {
      bent |= uses[step.operands[1]];
    } else if (step.operation != Operation::add && step.operation != Operation::subtract) {
      bent |= uses[step.result];
    }
  }

  std::vector<bool> linear;
  linear.reserve(inputs_.size());
  for (const Graph::Input& input : inputs_) linear.push_back(!bent[streams[input.stream]]);
  return linear;
}

double at_means(Formula formula) {
  const Program program({&formula, 1});
  Program::Workspace workspace = program.workspace();
  for (std::size_t i = 0; i < program.inputs().size(); ++i) {
    std::ranges::fill(program.input(workspace, i), program.inputs()[i].distribution.mean());
  }
  program.run(workspace);
  return program.output(workspace, 0)[0];
}

Program::Workspace Program::workspace() const {
  Workspace result{std::vector<Block>(initial_.size()), {}};
  for (std::size_t i = 0; i < initial_.size(); ++i) result.blocks[i].draws.fill(initial_[i]);
  return result;
}

std::span<double> Program::input(Workspace& workspace, std::size_t index) const {
  return workspace.blocks[input_blocks_[index]].draws;
}

void Program::run(Workspace& workspace) const {
  std::vector<Block>& blocks = workspace.blocks;
  for (const Step& step : steps_) {
    if (step.kernel == nullptr) {
      operate(step.operation, blocks[step.operands[0]], blocks[step.operands[1]],
              blocks[step.result]);
      continue;
    }
    workspace.arguments.clear();
    for (const std::size_t operand : step.operands) {
      workspace.arguments.push_back(blocks[operand].draws.data());
    }
    (*step.kernel)(workspace.arguments, blocks[step.result].draws);
  }
}

std::span<const double> Program::output(const Workspace& workspace, std::size_t index) const {
  return workspace.blocks[output_blocks_[index]].draws;
}

}  // namespace bqworth
