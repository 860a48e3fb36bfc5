#include "input/jobs/filters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace bqworth::jobs {
namespace {

std::vector<std::string> values_kept(const Draft& draft, const TextColumn& column,
                                     const JobKey& key) {
  std::vector<bool> used(column.values.size());
  for (std::size_t row = 0; row < draft.size(); ++row) {
    if (draft.fates[row] == Fate::kept) used[column.ids[row]] = true;
  }
  std::set<std::string> values;
  for (std::size_t id = 0; id < used.size(); ++id) {
    if (!used[id]) continue;
    for (const auto value : key.values_in(column.values[id])) values.insert(in_quotes(value));
  }
  return {values.begin(), values.end()};
}

void fill_days(Draft& draft, std::size_t key) {
  TextBuilder& days = draft.texts[Draft::first_key + key];
  days.column.ids = {};
  days.column.ids.append(draft.size(), [&](std::size_t row) {
    const Instant end = draft.table.end[row];
    if (!known_time(end)) return days.id_of("");
    draft.table.keys[key].present = true;
    return days.id_of(date_text(pacific_date(second_of(end))));
  });
}

}  // namespace

void apply_filters(Draft& draft, const std::vector<JobFilter>& filters) {
  // A dbt run may have selected no node, or only those that a filter leaves out.
  const bool may_be_empty = draft.details.every_node;
  if (may_be_empty && draft.size() == 0) return;
  for (std::size_t key = 0; key < draft.table.keys.size() && draft.details.times; ++key) {
    if (draft.table.keys[key].key == day_key() && !draft.table.keys[key].present)
      fill_days(draft, key);
  }
  for (const JobFilter& filter : filters) draft.table.required_column(filter.key, filter.origin);
  bool narrowed = false;
  for (std::size_t key = 0; key < draft.table.keys.size(); ++key) {
    std::vector<JobFilter> own;
    std::copy_if(filters.begin(), filters.end(), std::back_inserter(own),
                 [&](const JobFilter& filter) { return filter.key == draft.table.keys[key].key; });
    if (own.empty()) continue;

    const TextColumn& column = draft.texts[Draft::first_key + key].column;
    std::vector<bool> accepted;
    accepted.reserve(column.values.size());
    for (const std::string& value : column.values)
      accepted.push_back(passes(own, own.front().key, value));
    bool any_left = false;
    for (std::size_t row = 0; row < draft.size() && !any_left; ++row) {
      any_left = draft.fates[row] == Fate::kept && accepted[column.ids[row]];
    }
    if (!any_left && !(may_be_empty && std::ranges::all_of(own, &JobFilter::excludes))) {
      std::vector<std::string> wanted;
      wanted.reserve(own.size());
      for (const JobFilter& filter : own) wanted.push_back(filter.text());
      const std::vector<std::string> values = values_kept(draft, column, own.front().key);
      throw InputError(
          own.front().origin,
          fmt::format("no job{} has {}", narrowed ? " that the other filters leave" : "",
                      listed(wanted, "or")),
          values.empty() ? "Check that the files hold finished jobs that have this key"
          : own.front().key.is_private()
              ? "Check its spelling. Grouping by that key shows its values"
              : "The values there are " + listed(values));
    }
    for (const JobFilter& filter : own) {
      if (std::ranges::any_of(column.values,
                              [&](const std::string& value) { return filter.names(value); }))
        continue;
      // A misspelt value that was meant to keep jobs has left them out.
      draft.table.account.notes.push_back(
          {"unmatched-filter", fmt::format("No job has {}.", filter.condition()),
           filter.excludes ? Note::Kind::remark : Note::Kind::doubt});
    }
    for (std::size_t row = 0; row < draft.size(); ++row) {
      if (draft.fates[row] == Fate::kept && !accepted[column.ids[row]])
        draft.fates[row] = Fate::filtered;
    }
    narrowed = true;
  }
}

}  // namespace bqworth::jobs
