// Bad input, as found by code that does not know the file and line. Its caller adds them.
#pragma once

#include <stdexcept>
#include <string>

#include "core/error.hpp"

namespace bqworth::records {

inline constexpr const char* save_as_records =
    "From pandas, save it with to_json(orient=\"records\") or to_csv";

class Fault : public std::runtime_error {
 public:
  Fault(const std::string& problem, const std::string& fix)
      : std::runtime_error(problem), fix_(fix) {}

  const char* fix() const { return fix_.what(); }
  InputError at(const Origin& origin) const { return {origin, what(), fix()}; }

 private:
  std::runtime_error fix_;  // a string whose copy cannot throw
};

}  // namespace bqworth::records
