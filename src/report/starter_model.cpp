#include "report/starter_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"

namespace bqworth {
namespace {

std::string toml_string(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const bool special =
        letter == '"' || letter == '\\' || letter == '\x7F' || (letter & 0xE0) == 0;
    out += special ? fmt::format("\\u{:04X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return out + '"';
}

std::string toml_list(std::vector<std::string> texts) {
  for (std::string& text : texts) text = toml_string(text);
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string head_of(const std::string& title, const StarterRequest& request) {
  std::string text = fmt::format("title = {}\nmeasurements = {}  # relative to this file\n",
                                 toml_string(title), toml_list(request.jobs.paths));
  if (!request.jobs.columns.empty())
    text += fmt::format("columns = {}\n", toml_list(request.jobs.columns));
  const auto& [by, within, pass] = request.grouping;
  for (const auto& [name, key] :
       {std::pair("by", by), std::pair("within", within), std::pair("pass", pass)}) {
    if (key) text += fmt::format("{} = {}\n", name, toml_string(key->text()));
  }
  return text +
         "\n[workload]\nqueries = \"1000 / month\"  # an example: give yours\n\n# The first option "
         "is today's state.";
}

}  // namespace

std::string starter_model(const std::string& title, const StarterResult& result) {
  std::string narrowing;
  if (!result.comparison.empty()) narrowing += ", comparison = " + toml_string(result.comparison);
  std::vector<std::string> filters;
  for (const JobFilter& filter : result.request.jobs.filters) filters.push_back(filter.text());
  if (!filters.empty()) narrowing += ", where = " + toml_list(filters);
  const auto picking = [&](const std::string& variant) {
    return fmt::format("variant = {}{}", toml_string(variant), narrowing);
  };

  std::string text = head_of(title, result.request);
  bool any_refresh = false;
  for (const StarterResult::Option& option : result.options) {
    text += fmt::format("\n[[option]]\nname = {}\nquery = {{ {} }}  # {}\n",
                        toml_string(option.variant), picking(option.variant),
                        counted(option.runs, "run"));
    std::string refreshes;
    for (const std::string& rebuild : option.refreshes)
      refreshes += fmt::format("  {{ {}, every = \"1 day\" }},\n", picking(rebuild));
    if (refreshes.empty()) continue;
    any_refresh = true;
    text += fmt::format(
        "refresh = [  # check that it belongs to this option, and how often it runs\n{}]\n",
        refreshes);
  }
  if (!any_refresh)
    text += "# refresh = { slot_ms = 400000, billed = \"2 GiB\", every = \"1 day\" }\n";
  text +=
      "# storage = { logical = \"2 GiB\" }\n# once = { hours = \"4 to 16\", hourly_rate = 120 }\n";
  if (result.comparisons > 1) {
    text += fmt::format("\n# This is the first of {}. Pick another with --where.\n",
                        counted(result.comparisons, "comparison"));
  }
  return text;
}

}  // namespace bqworth
