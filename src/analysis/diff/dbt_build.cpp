#include "analysis/diff/dbt_build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "analysis/diff/dbt_sql.hpp"

namespace bqworth {
namespace {

// Whether AFTER seems to be a build of the whole project. Where it does not record dbt's options,
// it does if most of BEFORE ran again.
bool is_whole_build(const std::vector<MatchedItem>& items, const SideJobs& after) {
  for (const char* option : {"select", "selector", "exclude"}) {
    if (std::ranges::any_of(after.dbt_option(option), [](const auto& is) { return is != "[]"; }))
      return false;
  }
  std::ptrdiff_t kept_less_gone = 0;
  for (const MatchedItem& item : items) {
    if (item.before.fate != Fate::absent)
      kept_less_gone += item.after.fate == Fate::absent ? -1 : 1;
  }
  return !after.dbt_option("select").empty() || kept_less_gone > 0;
}

// The words in the SQL of the nodes that ran a query, and of the views that those read.
std::unordered_set<std::string_view> words_in_use(const std::vector<MatchedItem>& items,
                                                  const SideJobs& after) {
  std::multimap<std::string, std::size_t, std::less<>> views;
  JobIndices to_read;
  for (const MatchedItem& item : items) {
    if (item.after.jobs.empty()) continue;
    const std::size_t job = item.after.jobs.back();
    if (item.after.build == Build::view) {
      views.emplace(after.table_of(job), job);
    } else {
      to_read.push_back(job);
    }
  }
  std::unordered_set<std::string_view> words;
  for (std::size_t i = 0; i < to_read.size(); ++i) {
    for (const std::string_view word : tokens_of(after.sql_of(to_read[i]))) {
      if (!words.insert(word).second) continue;
      for (auto [view, end] = views.equal_range(word); view != end; ++view)
        to_read.push_back(view->second);
    }
  }
  return words;
}

// The dbt command that wrote a side, unless that is one which builds the models, or is not known.
std::string other_command(const SideJobs& side) {
  const std::set<std::string> commands = side.dbt_option("which");
  if (commands.contains("build") || commands.contains("run")) return "";
  if (side.table().size() > 0 && side.node_of(0).starts_with("source.")) return "source freshness";
  return commands.empty() ? "" : *commands.begin();
}

}  // namespace

void trace_selection(Matching& matching, const SideJobs& before, const SideJobs& after) {
  std::vector<MatchedItem>& items = matching.items;
  const bool of_nodes =
      matching.key && (matching.key->name == "unique_id" || matching.key->name == "node_id");
  const bool whole_build = of_nodes && is_whole_build(items, after);
  matching.readers_selected =
      whole_build || std::ranges::any_of(after.dbt_option("select"),
                                         [](const auto& list) { return list.ends_with("+\"]"); });
  std::optional<std::unordered_set<std::string_view>> words;
  const auto is_read = [&](const std::string& table) {
    if (!words) words = words_in_use(items, after);
    return words->contains(table);
  };
  // A model that was split lives on in new ones. Deleting it excuses no other model's rise.
  const bool any_new = std::ranges::any_of(
      items, [](const MatchedItem& item) { return item.before.fate == Fate::absent; });
  for (MatchedItem& item : items) {
    // dbt lists no ephemeral model, but its readers hold it as a named subquery.
    item.may_be_deleted =
        item.after.fate == Fate::absent &&
        ((whole_build && any_new) || is_read("__dbt__cte__" + table_built_by(item.name)));
    const auto is_view = [](const SideJobs& jobs, const Side& side) {
      return side.build == Build::view && !side.jobs.empty() &&
             !jobs.sql_of(side.jobs.back()).empty();
    };
    item.unread_view = !item.same_sql && is_view(before, item.before) &&
                       is_view(after, item.after) &&
                       !is_read(after.table_of(item.after.jobs.back()));
  }
}

void doubt_commands(const SideJobs& before, const SideJobs& after, Notes& notes) {
  const std::string was = other_command(before);
  const std::string is = other_command(after);
  if (was == is && is != "retry") return;
  notes.push_back({"unlike-commands",
                   fmt::format("{} is from `dbt {}`, so it does not hold a build of the models. "
                               "Copy run_results.json straight after `dbt build` or `dbt run`, as "
                               "each later command overwrites it.",
                               is.empty() ? "BEFORE" : "AFTER", is.empty() ? was : is),
                   Note::Kind::doubt});
}

}  // namespace bqworth
