#include "report/starter_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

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

bool is_rebuild(const NamedRuns& variant) {
  const std::string name = lower_case(variant.name);
  return std::ranges::any_of(std::array{"build", "refresh"}, [&](const char* word) {
    return name.find(word) != std::string::npos;
  });
}

// The last option with a word of the rebuild's name in its own, else the last.
const NamedRuns& owner_of(const NamedRuns& rebuild, const std::vector<NamedRuns>& options) {
  const NamedRuns* owner = &options.back();
  for (const NamedRuns& option : options) {
    for (std::size_t start = 0, end = 0; start < rebuild.name.size(); start = end + 1) {
      end = std::min(rebuild.name.find_first_of("_- ", start), rebuild.name.size());
      if (end - start > 3 &&
          option.name.find(rebuild.name.substr(start, end - start)) != std::string::npos)
        owner = &option;
    }
  }
  return *owner;
}

std::string head_of(const StarterRequest& request) {
  std::string text = fmt::format("title = {}\nmeasurements = {}  # relative to this file\n",
                                 toml_string(request.title), toml_list(request.paths));
  if (!request.columns.empty()) text += fmt::format("columns = {}\n", toml_list(request.columns));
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

std::string starter_model(const StarterRequest& request, const LineUp& found) {
  const LineUp::Heat& heat = found.heats.front();
  std::vector<NamedRuns> options = heat.variants;
  std::vector<NamedRuns> rebuilds;
  if (std::ranges::count_if(options, std::not_fn(is_rebuild)) >= 2) {
    std::ranges::copy_if(options, std::back_inserter(rebuilds), is_rebuild);
    std::erase_if(options, is_rebuild);
  }
  if (options.size() < 2) {
    throw InputError({"--from"},
                     fmt::format("the jobs have one variant, {}", in_quotes(options.front().name)),
                     "Give runs of two or more, or name them with --by KEY");
  }

  std::string narrowing;
  if (!heat.comparison.empty()) narrowing += ", comparison = " + toml_string(heat.comparison);
  std::vector<std::string> filters;
  for (const JobFilter& filter : request.filters) filters.push_back(filter.text());
  if (!filters.empty()) narrowing += ", where = " + toml_list(filters);
  const auto picking = [&](const NamedRuns& variant) {
    return fmt::format("variant = {}{}", toml_string(variant.name), narrowing);
  };

  std::string text = head_of(request);
  for (const NamedRuns& option : options) {
    text +=
        fmt::format("\n[[option]]\nname = {}\nquery = {{ {} }}  # {}\n", toml_string(option.name),
                    picking(option), counted(option.runs.size(), "run"));
    std::string refreshes;
    for (const NamedRuns& rebuild : rebuilds) {
      if (&owner_of(rebuild, options) == &option)
        refreshes += fmt::format("  {{ {}, every = \"1 day\" }},\n", picking(rebuild));
    }
    if (refreshes.empty()) continue;
    text += fmt::format(
        "refresh = [  # check that it belongs to this option, and how often it runs\n{}]\n",
        refreshes);
  }
  if (rebuilds.empty())
    text += "# refresh = { slot_ms = 400000, billed = \"2 GiB\", every = \"1 day\" }\n";
  text +=
      "# storage = { logical = \"2 GiB\" }\n# once = { hours = \"4 to 16\", hourly_rate = 120 }\n";
  if (found.heats.size() > 1) {
    text += fmt::format("\n# This is the first of {}. Pick another with --where.\n",
                        counted(found.heats.size(), "comparison"));
  }
  return text;
}

}  // namespace bqworth
