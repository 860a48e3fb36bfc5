#include "input/jobs/missing_jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "core/text.hpp"

namespace bqworth::jobs {
namespace {

constexpr std::size_t shard_digits = 12;  // an extract numbers its files from 000000000000

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::vector<std::string> missing_shards(const Draft& draft) {
  const std::regex shard(fmt::format("(.*\\D|)(000000\\d{{{}}})(\\D[^/]*|)", shard_digits - 6));
  std::map<std::pair<std::string, std::string>, std::set<int>> extracts;
  for (const Draft::FileStart& file : draft.files) {
    if (std::smatch parts; std::regex_match(file.name, parts, shard))
      extracts[{parts[1], parts[3]}].insert(std::stoi(parts[2]));
  }
  std::vector<std::string> missing;
  for (const auto& [name, numbers] : extracts) {
    int absent = 0;
    while (numbers.contains(absent)) ++absent;
    if (absent < *numbers.rbegin())
      missing.push_back(fmt::format("{}{:0{}}{}", name.first, absent, shard_digits, name.second));
  }
  return missing;
}

// A shard, or the file of one day, may well have no jobs. Their names are mostly digits.
std::vector<std::string> empty_exports(const Draft& draft) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  std::vector<std::string> empty;
  for (std::size_t file = 0; file < draft.files.size(); ++file) {
    const std::string& name = draft.files[file].name;
    const Draft::Rows rows = draft.rows_of(file);
    if (rows.first == rows.last && std::ranges::count_if(file_name(name), is_digit) < 6)
      empty.push_back(name);
  }
  return empty;
}

}  // namespace

Notes signs_of_missing_jobs(const Draft& draft) {
  Notes notes;
  const auto doubt = [&](const char* id, std::string text) {
    notes.push_back({id, std::move(text), Note::Kind::doubt});
  };
  // A few jobs are always running when an export is made.
  const auto unfinished =
      static_cast<std::size_t>(std::ranges::count(draft.fates, Fate::unfinished));
  const auto finished = static_cast<std::size_t>(std::ranges::count(draft.fates, Fate::kept));
  if (unfinished > 2 && 10 * unfinished > finished)
    doubt("many-unfinished",
          fmt::format("{} had not finished. Export them again.", counted(unfinished, "job")));
  if (draft.files.size() < 2) return notes;
  if (const auto missing = missing_shards(draft); !missing.empty())
    doubt("missing-shard", fmt::format("The shard {} is missing.", listed(missing, "and", 3)));
  if (const auto empty = empty_exports(draft); !empty.empty() && draft.details.history)
    doubt("empty-export", fmt::format("No job is in {}. If its export did not fail, leave it out.",
                                      listed(empty, "or", 3)));
  return notes;
}

}  // namespace bqworth::jobs
