// Objects that stay in place, and are handed out again for the next record.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace bqworth::records {

template <class Thing>
class Pool {
 public:
  Thing& take() {
    if (used_ == things_.size()) things_.push_back(std::make_unique<Thing>());
    return *things_[used_++];
  }
  std::size_t used() const { return used_; }
  void release_from(std::size_t count) { used_ = count; }

 private:
  std::vector<std::unique_ptr<Thing>> things_;
  std::size_t used_ = 0;
};

}  // namespace bqworth::records
