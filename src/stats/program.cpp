#include "stats/program.hpp"

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <map>
#include <string_view>

namespace bqworth {
namespace {

// The nodes that some formulas need, and how often each is read.
struct NeededNodes {
  std::vector<std::size_t> order;  // depth first, so that a result is read soon after it is made
  std::vector<std::size_t> reads;  // by node; an output counts as one
};

NeededNodes nodes_needed(const Graph& graph, std::span<const Formula> outputs) {
  NeededNodes needed{{}, std::vector<std::size_t>(graph.nodes().size())};
  std::vector<std::pair<std::size_t, std::size_t>> path;  // nodes, and their operands done
  const auto read = [&](Formula formula) {
    if (!formula.is_constant() && needed.reads[formula.node()]++ == 0)
      path.emplace_back(formula.node(), 0);
  };
  for (const Formula output : outputs) {
    read(output);
    while (!path.empty()) {
      auto& [node, done] = path.back();
      const std::vector<Formula>& operands = graph.nodes()[node].operands;
      if (done < operands.size()) {
        read(operands[done++]);
      } else {
        needed.order.push_back(node);
        path.pop_back();
      }
    }
  }
  return needed;
}

}  // namespace

// A block is used again once its last reader has run, which keeps a long horizon in the cache.
Program::Program(std::span<const Formula> outputs) {
  const auto drawn = std::ranges::find_if_not(outputs, &Formula::is_constant);
  const Graph empty;
  const Graph& graph = drawn != outputs.end() ? *drawn->graph() : empty;
  auto [order, reads] = nodes_needed(graph, outputs);

  std::vector<std::size_t> node_blocks(graph.nodes().size(), no_block);
  std::map<double, std::size_t> constant_blocks;
  std::vector<std::size_t> spare;
  const auto new_block = [this](double value) {
    initial_.push_back(value);
    return initial_.size() - 1;
  };
  const auto block_of = [&](Formula formula) {
    if (!formula.is_constant()) return node_blocks[formula.node()];
    if (formula.is_unknown()) return new_block(unknown);
    const auto [entry, is_new] = constant_blocks.try_emplace(formula.constant());
    if (is_new) entry->second = new_block(formula.constant());
    return entry->second;
  };
  const auto operand_of = [&](Formula formula) {
    return Operand{formula.is_constant() ? no_block : block_of(formula), formula.constant()};
  };

  for (std::size_t i = 0; i < graph.nodes().size(); ++i) {
    if (graph.nodes()[i].operation != Operation::input || reads[i] == 0) continue;
    inputs_.push_back(graph.inputs()[graph.nodes()[i].index]);
    input_blocks_.push_back(node_blocks[i] = new_block(0));
    ++reads[i];  // by the next run
  }
  steps_.reserve(order.size());
  for (const std::size_t index : order) {
    const Graph::Node& node = graph.nodes()[index];
    if (node.operation == Operation::input) continue;
    if (spare.empty()) spare.push_back(new_block(0));
    Step& step = steps_.emplace_back(Step{node.operation, {}, {}, spare.back(), calls_.size()});
    node_blocks[index] = step.result;
    spare.pop_back();
    if (node.operation == Operation::kernel) {
      Call& call = calls_.emplace_back(Call{&graph.kernels()[node.index], {}});
      for (const Formula operand : node.operands) call.blocks.push_back(block_of(operand));
    } else {
      step.a = operand_of(node.operands[0]);
      step.b = operand_of(node.operands[1]);
    }
    for (const Formula operand : node.operands) {
      if (!operand.is_constant() && --reads[operand.node()] == 0)
        spare.push_back(block_of(operand));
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
  const Streams none = bent;
  const auto used_by = [&](Operand operand) -> const Streams& {
    return operand.block == no_block ? none : uses[operand.block];
  };
  for (const Step& step : steps_) {
    Streams& result = uses[step.result] = used_by(step.a);
    if (step.operation == Operation::kernel) {
      for (const std::size_t block : calls_[step.call].blocks) result |= uses[block];
    }
    result |= used_by(step.b);
    if (step.operation == Operation::multiply) {
      if (used_by(step.a).intersects(used_by(step.b))) bent |= used_by(step.a) & used_by(step.b);
    } else if (step.operation == Operation::divide) {
      bent |= used_by(step.b);
    } else if (step.operation != Operation::add && step.operation != Operation::subtract) {
      bent |= result;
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
  for (const auto& [operation, a, b, result, call] : steps_) {
    if (operation == Operation::kernel) {
      workspace.arguments.clear();
      for (const std::size_t block : calls_[call].blocks)
        workspace.arguments.push_back(blocks[block].draws.data());
      (*calls_[call].kernel)(workspace.arguments, blocks[result].draws);
    } else if (a.block == no_block) {
      operate(operation, a.number, blocks[b.block], blocks[result]);
    } else if (b.block == no_block) {
      operate(operation, blocks[a.block], b.number, blocks[result]);
    } else {
      operate(operation, blocks[a.block], blocks[b.block], blocks[result]);
    }
  }
}

std::span<const double> Program::output(const Workspace& workspace, std::size_t index) const {
  return workspace.blocks[output_blocks_[index]].draws;
}

}  // namespace bqworth
