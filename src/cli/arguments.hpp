// A command's options as data, and the values that a command line gives them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/toml/setting.hpp"

namespace bqworth {

struct OptionSpec {
  enum class Count : std::uint8_t { once, many };

  std::string_view name;
  std::string_view value;  // its name in the help; empty for a switch
  std::string_view help;
  Count count = Count::once;
  std::vector<std::string> choices = {};  // that a shell offers for the value
};

struct OptionGroup {
  std::string_view title;
  std::vector<OptionSpec> options;
};

// A value with its option as its origin, to be read like a value in a file.
Setting option_setting(std::string_view name, const std::string& value);

class Arguments {
 public:
  // `command` is named in errors.
  Arguments(const std::vector<std::string>& words, const std::vector<OptionGroup>& groups,
            std::string_view command);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(std::string_view name) const { return values_.contains(name); }
  std::vector<std::string> all(std::string_view name) const;
  std::vector<Setting> settings(std::string_view name) const;
  std::optional<Setting> setting(std::string_view name) const;
  std::string text(std::string_view name) const;  // empty when it is not given

 private:
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

std::string options_help(const std::vector<OptionGroup>& groups);

}  // namespace bqworth
