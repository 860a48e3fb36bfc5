// The fuzz targets. Each may refuse its input with an InputError; any other end is a finding.
#pragma once

#include <stdexcept>
#include <string_view>

namespace bqworth::fuzz {

void csv(std::string_view input);
void quantities(std::string_view input);
void distributions(std::string_view input);
void selectors(std::string_view input);
void job_records(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Takes the first byte off `input`, to choose among cases by.
inline unsigned take_choice(std::string_view& input) {
  if (input.empty()) return 0;
  const auto choice = static_cast<unsigned char>(input.front());
  input.remove_prefix(1);
  return choice;
}

}  // namespace bqworth::fuzz
