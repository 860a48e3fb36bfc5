// What each operation of a formula does, to one number or to a block of draws.
#pragma once

#include <array>
#include <cstddef>

#include "stats/formula.hpp"

namespace bqworth {

// Small enough that the blocks of a whole model stay in the processor's cache.
inline constexpr std::size_t block_size = 128;

struct alignas(64) Block {
  std::array<double, block_size> draws;
};

double operate(Operation operation, double a, double b);
// The result is never one of the operands.
void operate(Operation operation, const Block& a, const Block& b, Block& result);
void operate(Operation operation, const Block& a, double b, Block& result);
void operate(Operation operation, double a, const Block& b, Block& result);

}  // namespace bqworth
