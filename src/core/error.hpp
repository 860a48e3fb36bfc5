// The one error that users see: where it is, what is wrong, and what to do.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bqworth {

// Where a value came from: a file and line, or an option such as "--set".
struct Origin {
  std::string source;
  std::size_t line = 0;  // from 1; 0 when there is none

  std::string text() const;
};

// Bad usage or input. The message reads "ORIGIN: PROBLEM. FIX."; pass both without full stops.
class InputError : public std::runtime_error {
 public:
  InputError(const Origin& origin, std::string_view problem, std::string_view fix);
};

}  // namespace bqworth
