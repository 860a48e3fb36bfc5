// The one error that users see: where it is, what is wrong, and what to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bqworth {

// A part of a request that a message can point to. The command line has a flag for each.
enum class Parameter : std::uint8_t {
  actual,
  base,
  by,
  column,
  from,
  max_delay,
  pass,
  scenario,
  set,
  split_by,
  to,
  volume,
  where,
  within,
};

// Where a value came from: a file and line, an option as it was typed, or a parameter.
struct Origin {
  std::string source;
  std::size_t line = 0;  // from 1; 0 when there is none
  std::optional<Parameter> parameter = {};

  static Origin of(Parameter parameter) { return {"", 0, parameter}; }
  std::string text() const;
};

// What the user can do about a problem: "Choose one", by giving `where` as "location=eu".
struct Fix {
  struct Argument {
    Parameter parameter;
    std::string value = {};

    friend bool operator==(const Argument&, const Argument&) = default;
  };

  Fix(std::string words = "", std::vector<Argument> means = {})
      : action(std::move(words)), arguments(std::move(means)) {}
  Fix(const char* words) : action(words) {}
  Fix(std::string_view words) : action(words) {}

  std::string action;  // without a full stop
  std::vector<Argument> arguments;

  friend bool operator==(const Fix&, const Fix&) = default;
};

// Bad usage or input. `what()` reads "ORIGIN: PROBLEM. ACTION.", without the parameters.
class InputError : public std::runtime_error {
 public:
  InputError(Origin where, std::string_view what_is_wrong, Fix what_to_do);

  Origin origin;
  std::string problem;  // without a full stop
  Fix fix;
};

}  // namespace bqworth
