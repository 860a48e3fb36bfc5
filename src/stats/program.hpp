// The evaluator: the part of a graph that some formulas need, run on a block of draws at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "stats/block.hpp"
#include "stats/formula.hpp"

namespace bqworth {

class Program {
 public:
  // One thread's blocks.
  struct Workspace {
    std::vector<Block> blocks;
    std::vector<const double*> arguments;
  };

  // All outputs belong to one graph, which must outlive the program.
  explicit Program(std::span<const Formula> outputs);

  const std::vector<Graph::Input>& inputs() const { return inputs_; }
  // For each input: whether every output is linear in it while all other streams stand still.
  std::vector<bool> linear_inputs() const;

  Workspace workspace() const;
  // Fill every input, run, and read the outputs. A run leaves the inputs as they were.
  std::span<double> input(Workspace& workspace, std::size_t index) const;
  void run(Workspace& workspace) const;
  std::span<const double> output(const Workspace& workspace, std::size_t index) const;

 private:
  static constexpr std::size_t no_block = SIZE_MAX;

  // A block, or a number that is the same in every draw.
  struct Operand {
    std::size_t block = no_block;
    double number = 0;
  };

  struct Step {
    Operation operation = Operation::input;
    Operand a, b;  // of arithmetic
    std::size_t result = 0;
    std::size_t call = 0;  // into calls_, for a kernel
  };

  struct Call {
    const Kernel* kernel;
    std::vector<std::size_t> blocks;
  };

  std::vector<double> initial_;  // for each block: its constant, or zero
  std::vector<Graph::Input> inputs_;
  std::vector<std::size_t> input_blocks_;
  std::vector<std::size_t> output_blocks_;
  std::vector<Step> steps_;
  std::vector<Call> calls_;
};

}  // namespace bqworth
