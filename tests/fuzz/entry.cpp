// Hands libFuzzer's input to the target that the environment variable BQWORTH_FUZZ names.
#include <cstdint>
#include <cstdlib>
#include <map>

#include "core/error.hpp"
#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace fuzz = bqworth::fuzz;
  static const auto target = [] {
    const std::map<std::string_view, void (*)(std::string_view)> targets{
        {"csv", fuzz::csv},
        {"quantities", fuzz::quantities},
        {"distributions", fuzz::distributions},
        {"selectors", fuzz::selectors},
        {"job_records", fuzz::job_records}};
    const char* name = std::getenv("BQWORTH_FUZZ");
    fuzz::require(name != nullptr && targets.contains(name), "BQWORTH_FUZZ names a target");
    return targets.at(name);
  }();
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const bqworth::InputError& error) {
    fuzz::require(std::string_view(error.what()).size() > 10, "an error says what is wrong");
  }
  return 0;
}
