// The only file that compiles Boost.Program_options.
#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <sstream>

#include "core/text.hpp"
#include "render/columns.hpp"

namespace bqworth {
namespace {

namespace po = boost::program_options;

po::options_description described(const std::vector<OptionGroup>& groups) {
  po::options_description all(page_width);
  for (const auto& [title, options] : groups) {
    po::options_description group(std::string(title), page_width);
    for (const OptionSpec& option : options) {
      const std::string name(option.name);
      const std::string help(option.help);
      if (option.value.empty()) {
        group.add_options()(name.c_str(), help.c_str());
      } else {
        auto* value = po::value<std::string>()->value_name(std::string(option.value));
        group.add_options()(name.c_str(), value, help.c_str());
      }
    }
    all.add(group);
  }
  return all;
}

std::vector<po::option> parsed(const std::vector<std::string>& words,
                               const std::vector<OptionGroup>& groups, std::string_view command) {
  const std::string see_help = fmt::format("See `bqworth {} --help`", command);
  const po::options_description description = described(groups);
  // An abbreviation would stop working when a later option came to share it.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& option : description.options()) names.push_back("--" + option->long_name());
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw InputError({}, fmt::format("{} has no option {}", command, name),
                     nearest(name, names) ? suggestion(name, names) : see_help);
  } catch (const po::error& error) {
    throw InputError({}, error.what(), see_help);
  }
}

}  // namespace

Setting option_setting(std::string_view name, const std::string& value) {
  const Origin origin{fmt::format("--{}", name)};
  return {Setting::Kind::value, std::string(name), value, origin, {}, Setting::Written::as_option};
}

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<OptionGroup>& groups,
                     std::string_view command) {
  for (const po::option& option : parsed(words, groups, command)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    (option.string_key.empty() ? operands_ : values_[option.string_key]).push_back(value);
  }
  for (const OptionGroup& group : groups) {
    for (const OptionSpec& option : group.options) {
      const std::vector<std::string> values = all(option.name);
      const Origin origin{fmt::format("--{}", option.name)};
      if (option.value.empty()) continue;
      if (option.count == OptionSpec::Count::once && values.size() > 1) {
        throw InputError(origin, "it is given more than once", "Give it once");
      }
      if (std::ranges::any_of(values, &std::string::empty)) {
        throw InputError(origin, "its value is empty", fmt::format("Give a {}", option.value));
      }
    }
  }
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : std::vector<std::string>();
}

std::vector<Setting> Arguments::settings(std::string_view name) const {
  std::vector<Setting> result;
  for (const std::string& value : all(name)) {
    result.push_back(option_setting(name, value));
  }
  return result;
}

std::optional<Setting> Arguments::setting(std::string_view name) const {
  return has(name) ? std::optional(settings(name).front()) : std::nullopt;
}

std::string Arguments::text(std::string_view name) const {
  return has(name) ? all(name).front() : "";
}

std::string options_help(const std::vector<OptionGroup>& groups) {
  std::ostringstream text;
  text << described(groups);
  return text.str();
}

}  // namespace bqworth
