#include "analysis/diff/successors.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/diff/dbt_sql.hpp"

namespace bqworth {
namespace {

using Renames = std::map<std::string, std::string, std::less<>>;

std::string_view kind_of_node(std::string_view node) { return node.substr(0, node.find('.')); }

// A node's kind and SQL, with `renames` applied and with a blank for the table `masked`.
std::string fingerprint_of(std::string_view node, const SqlTokens& tokens, const Renames& renames,
                           std::string_view masked) {
  std::string text(kind_of_node(node));
  for (const std::string_view token : tokens) {
    const auto renamed = renames.find(token);
    text += ' ';
    if (token != masked) text += renamed != renames.end() ? renamed->second : token;
  }
  return text;
}

// The share of their words and tables that two sets have in common.
double overlap_of(const std::set<std::string_view>& a, const std::set<std::string_view>& b) {
  const auto shared = static_cast<double>(
      std::ranges::count_if(a, [&](std::string_view word) { return b.contains(word); }));
  return shared / (static_cast<double>(a.size() + b.size()) - shared);
}

// An item that has jobs on one side only.
struct Unmatched {
  NamedJobs* item;
  std::size_t job;  // its last
  std::string_view node;
  SqlTokens sql;
  double size;  // a job's mean bytes, or else slot time; 0 if neither is known
  bool taken = false;

  Unmatched(NamedJobs& named, const JobIndices& jobs, const SideJobs& side)
      : item(&named), job(jobs.back()), node(side.node_of(job)), sql(tokens_of(side.sql_of(job))) {
    const JobIndices runs = measurements_among(side.table(), jobs);
    size = pooled_mean(sorted_values(side.table().billed, runs)).mean;
    if (!known(size)) size = pooled_mean(sorted_values(side.table().slot_time, runs)).mean;
    if (!known(size)) size = 0;
  }

  std::set<std::string_view> words() const {
    std::set<std::string_view> found;
    std::ranges::copy_if(sql, std::inserter(found, found.end()),
                         [](std::string_view token) { return is_in_word(token.front()); });
    return found;
  }
};
using UnmatchedItems = std::vector<Unmatched>;

void join_pair(Unmatched& gone, Unmatched& come, Lineage lineage) {
  gone.taken = come.taken = true;
  come.item->before = std::exchange(gone.item->before, {});
  come.item->former_name = gone.item->name;
  come.item->lineage = lineage;
}

// A renamed model changes the SQL of its readers and tests, which may be renamed with it.
void join_by_sql(UnmatchedItems& gone, UnmatchedItems& come) {
  std::multimap<std::string, Unmatched*> by_sql;
  for (Unmatched& old : gone) {
    if (old.sql.empty()) continue;
    by_sql.emplace(fingerprint_of(old.node, old.sql, {}, ""), &old);
    by_sql.emplace(fingerprint_of(old.node, old.sql, {}, table_built_by(old.node)), &old);
  }
  Renames renames;
  const auto find = [&](const Unmatched& each) -> Unmatched* {
    for (const std::string& sql :
         {fingerprint_of(each.node, each.sql, {}, ""),
          fingerprint_of(each.node, each.sql, renames, ""),
          fingerprint_of(each.node, each.sql, renames, table_built_by(each.node))}) {
      for (auto at = by_sql.lower_bound(sql); at != by_sql.end() && at->first == sql;) {
        if (!at->second->taken) return at->second;
        at = by_sql.erase(at);
      }
    }
    return nullptr;
  };
  // dbt lists a node after those that it reads, so the first round finds nearly all.
  std::ranges::sort(come, {}, &Unmatched::job);
  for (bool found = !by_sql.empty(); std::exchange(found, false);) {
    for (Unmatched& each : come) {
      Unmatched* const old = each.taken || each.sql.empty() ? nullptr : find(each);
      if (old == nullptr) continue;
      join_pair(*old, each, Lineage::renamed);
      renames.emplace(table_built_by(each.node), table_built_by(old->node));
      found = true;
    }
  }
}

// Unrelated queries bill the same only near the minimum.
void join_by_bytes(UnmatchedItems& gone, UnmatchedItems& come, const JobTable& after) {
  std::multimap<double, Unmatched*> by_size;
  for (Unmatched& old : gone) {
    if (old.sql.empty() && old.size > 10 * least_billed.count()) by_size.emplace(old.size, &old);
  }
  for (Unmatched& each : come) {
    const auto same = by_size.find(each.size);
    if (each.taken || same == by_size.end() || !known(after.billed[each.job])) continue;
    join_pair(*same->second, each, Lineage::renamed);
    by_size.erase(same);
  }
}

// A model that was renamed and edited looks like a new one that began as a copy of another.
void join_by_likeness(UnmatchedItems& gone, UnmatchedItems& come) {
  constexpr double least_overlap = 0.7;
  constexpr std::size_t most_tried = 100;  // each is held against every item that is gone
  std::vector<std::set<std::string_view>> old_words;
  for (const Unmatched& old : gone) old_words.push_back(old.words());
  std::size_t tried = 0;
  for (Unmatched& each : come) {
    if (each.taken || each.sql.empty() || ++tried > most_tried) continue;
    const std::set<std::string_view> words = each.words();
    Unmatched* best = nullptr;
    double best_overlap = least_overlap;
    for (std::size_t i = 0; i < gone.size(); ++i) {
      if (gone[i].taken || kind_of_node(gone[i].node) != kind_of_node(each.node)) continue;
      if (const double overlap = overlap_of(words, old_words[i]); overlap >= best_overlap) {
        best = &gone[i];
        best_overlap = overlap;
      }
    }
    if (best != nullptr) join_pair(*best, each, Lineage::resembles);
  }
}

// Removes and returns the one whose size is the nearest by ratio.
Unmatched& take_nearest(std::multimap<double, Unmatched*>& by_size, double size) {
  auto nearest = by_size.lower_bound(size);
  if (nearest == by_size.end() ||
      (nearest != by_size.begin() && size * size < nearest->first * std::prev(nearest)->first))
    --nearest;
  return *by_size.extract(nearest).mapped();
}

bool share_a_table(std::string_view some, std::string_view others) {
  const std::string within = table_separator + std::string(others) + table_separator;
  for (std::size_t start = 0; start < some.size();) {
    const std::size_t end = std::min(some.find(table_separator, start), some.size());
    const std::string table(some.substr(start, end - start));
    if (within.find(table_separator + table + table_separator) != std::string::npos) return true;
    start = end + 1;
  }
  return false;
}

// First among the queries that read the same tables, then among all that are left.
void join_by_tables(UnmatchedItems& gone, UnmatchedItems& come, const JobTable& before,
                    const JobTable& after) {
  const TextColumn& read_before = before.column({JobKey::Kind::table, ""}).cells;
  const TextColumn& read_after = after.column({JobKey::Kind::table, ""}).cells;
  for (const bool same_tables : {true, false}) {
    const auto group = [&](std::string_view tables) { return same_tables ? tables : ""; };
    std::map<std::string_view, std::multimap<double, Unmatched*>> groups;
    for (Unmatched& old : gone) {
      if (!old.taken) groups[group(read_before[old.job])].emplace(old.size, &old);
    }
    for (Unmatched& each : come) {
      const std::string& reads = read_after[each.job];
      auto& candidates = groups[group(reads)];
      if (each.taken || candidates.empty()) continue;
      Unmatched& old = take_nearest(candidates, each.size);
      const std::string& read = read_before[old.job];
      const bool alike = reads.empty() || read.empty() || share_a_table(reads, read);
      join_pair(old, each, alike ? Lineage::edited : Lineage::resembles);
    }
  }
}

}  // namespace

void join_successors(std::vector<NamedJobs>& items, const SideJobs& before, const SideJobs& after,
                     bool by_hash) {
  UnmatchedItems come;
  for (NamedJobs& item : items) {
    if (item.before.empty() && !item.name.empty()) come.emplace_back(item, item.after, after);
  }
  if (come.empty()) return;
  UnmatchedItems gone;
  for (NamedJobs& item : items) {
    if (item.after.empty() && !item.name.empty()) gone.emplace_back(item, item.before, before);
  }
  join_by_sql(gone, come);
  std::ranges::stable_sort(come, std::ranges::greater(), &Unmatched::size);
  if (by_hash) {
    join_by_tables(gone, come, before.table(), after.table());
  } else {
    join_by_bytes(gone, come, after.table());
    join_by_likeness(gone, come);
  }
  std::erase_if(items,
                [](const NamedJobs& item) { return item.before.empty() && item.after.empty(); });
}

bool is_same_sql(std::string_view before, std::string_view after) {
  return !after.empty() && (before == after || tokens_of(before) == tokens_of(after));
}

}  // namespace bqworth
