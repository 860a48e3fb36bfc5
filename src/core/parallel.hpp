// Loops on all cores, so that most files need not compile oneTBB.
#pragma once

#include <cstddef>
#include <functional>

namespace bqworth {

// Covers [0, count) with ranges [first, last). A loop of at most `grain` starts no thread.
void for_each_range(std::size_t count,
                    const std::function<void(std::size_t first, std::size_t last)>& work,
                    std::size_t grain = 1);

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work,
                    std::size_t grain = 1);

// Runs `work` with every parallel loop held to `threads`; 0 stands for all cores.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace bqworth
