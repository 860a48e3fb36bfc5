// A total that is the same in whatever order its terms are added, and that cannot overflow.
#pragma once

#include <cstdint>

#include "core/units.hpp"

namespace bqworth {

// Terms are from 0 to 2^63 or unknown, and are kept to 2^-62.
class ExactSum {
 public:
  void add(double term) {
    if (!known(term)) {
      any_unknown_ = true;
      return;
    }
    any_known_ = true;
    if (term >= 0x1p62) {
      whole_ += static_cast<Wide>(term);
      return;
    }
    const auto whole = static_cast<std::int64_t>(term);
    whole_ += whole;
    fraction_ += static_cast<std::int64_t>((term - static_cast<double>(whole)) * 0x1p62);
  }

  void add(const ExactSum& other) {
    whole_ += other.whole_;
    fraction_ += other.fraction_;
    any_known_ = any_known_ || other.any_known_;
    any_unknown_ = any_unknown_ || other.any_unknown_;
  }

  ExactSum divided_by(double parts) const {
    ExactSum part;
    if (any_known_) part.add(known_part() / parts);
    part.any_unknown_ = any_unknown_;
    return part;
  }

  bool any_known() const { return any_known_; }
  double known_part() const {
    return static_cast<double>(whole_) + static_cast<double>(fraction_) * 0x1p-62;
  }
  // The known part, unless that would be a zero which stands for unknown terms.
  double value() const { return any_unknown_ && known_part() == 0 ? unknown : known_part(); }

 private:
  __extension__ using Wide = __int128;

  Wide whole_ = 0;
  Wide fraction_ = 0;
  bool any_known_ = false;
  bool any_unknown_ = false;
};

}  // namespace bqworth
