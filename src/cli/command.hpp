// What a command is: its help, its options, and a function from them to a result.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/arguments.hpp"
#include "input/sources.hpp"
#include "report/report.hpp"

namespace bqworth {

class Output;

struct Invocation {
  Arguments arguments;
  Sources& sources;
  std::ostream& err;
  Extras extras = {};              // that the outputs need
  const Output* output = nullptr;  // to check against what was read, before any paid work
};

struct Command {
  // A report, or text that is printed as it is.
  using Result = std::variant<Report, std::string>;

  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::string_view explanation;
  std::vector<std::string_view> examples;
  std::vector<OptionGroup> options;
  Result (*perform)(Invocation&) = nullptr;
  std::vector<std::string> choices = {};  // that a shell offers for the operand
};

Command decide_command();
Command compare_command();
Command bill_command();
Command plan_command();
Command storage_command();
Command diff_command();
Command measure_command();
Command sql_command();
Command init_command();
Command scenarios_command();

}  // namespace bqworth
