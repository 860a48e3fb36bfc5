#include "input/jobs/scripts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include "core/text.hpp"

namespace bqworth::jobs {
namespace {

using Link = Draft::Link;
using Rows = std::span<const std::uint32_t>;

// The statements' figures added up. What is unknown in one of them is unknown in the sum.
Job sum_of(const Draft& draft, Rows statements) {
  Job sum = draft.get(statements.front());
  for (const std::uint32_t row : statements.subspan(1)) {
    const Job job = draft.get(row);
    sum.slot_time += job.slot_time;
    sum.billed += job.billed;
    sum.processed += job.processed;
    sum.minimum += job.minimum;
    sum.elapsed += job.elapsed;
    sum.shuffled += job.shuffled;
    sum.spilled += job.spilled;
    sum.start = std::min(sum.start, job.start);
    sum.end = std::max(sum.end, job.end);
    sum.bytes_basis = std::max(sum.bytes_basis, job.bytes_basis);
    sum.role.unfinished = sum.role.unfinished || job.role.unfinished;
    if (job.work != sum.work) sum.work = Work::query;
    const Outcome worst = std::max(sum.outcome, job.outcome);
    const bool partly_cached = worst == Outcome::cache_hit && sum.outcome != job.outcome;
    sum.outcome = partly_cached ? Outcome::succeeded : worst;
  }
  if (sum.outcome == Outcome::failed && sum.billed != Bytes(0)) sum.outcome = Outcome::cancelled;
  return sum;
}

// Whether a statement takes this key from its script: the owner, labels and node, but not the
// tables.
bool is_inherited(const KeyPlan& plan) {
  if (!plan.field) return true;
  return plan.field == Field::project_id || plan.field == Field::location ||
         plan.field == Field::user_email || plan.field == Field::priority ||
         plan.field == Field::node_id;
}

class Settlement {
 public:
  Settlement(Draft& draft, const FieldMap& map, const JobIndex& index)
      : draft_(draft), map_(map), index_(index) {}

  void run(ScriptsAs scripts) {
    const std::vector<Link> links = links_by_script();
    std::vector<std::uint32_t> statements;
    for (auto link = links.begin(); link != links.end();) {
      const Link first = *link;
      statements.clear();
      for (; link != links.end() && same_script(first, *link); ++link)
        statements.push_back(link->row);
      std::sort(statements.begin(), statements.end());
      const std::optional<std::uint32_t> parent = index_.find(first.parent, first.row);
      if (parent) draft_.roles[*parent].script = false;  // only lone parents keep the role
      if (scripts == ScriptsAs::one_run) {
        make_one_run(parent, statements);
      } else if (parent) {
        keep_statements(*parent, statements);
      }
    }
    settle_strays(scripts);
    add_notes();
  }

 private:
  // One link for each statement, from its first row to its outermost script.
  std::vector<Link> links_by_script() {
    std::vector<Link> links = std::move(draft_.links);
    for (Link& link : links) {
      if (draft_.fates[link.row] != Fate::kept)
        link.row = index_.find(draft_.ids[link.row], link.row).value_or(link.row);
      draft_.roles[link.row].stray_statement = false;
      if (draft_.ids[link.row] == 0) nameless_statements_.push_back(link.row);
    }
    const auto by_row = [](Link a, Link b) { return a.row < b.row; };
    if (!std::ranges::is_sorted(links, by_row))
      std::stable_sort(links.begin(), links.end(), by_row);
    links.erase(
        std::unique(links.begin(), links.end(), [](Link a, Link b) { return a.row == b.row; }),
        links.end());

    std::vector<Link> outermost;
    outermost.reserve(links.size());
    std::vector<bool> is_statement(draft_.size());
    for (const Link link : links) is_statement[link.row] = true;
    for (Link link : links) {
      for (int depth = 0;; ++depth) {
        const std::optional<std::uint32_t> parent = index_.find(link.parent, link.row);
        if (!parent || !is_statement[*parent]) break;
        if (depth == deepest_script) {
          throw InputError(draft_.origin(link.row), "this job's chain of parents never ends",
                           "Check the column parent_job_id");
        }
        draft_.fates[*parent] = Fate::script_parent;  // a script within a script
        link.parent =
            std::lower_bound(links.begin(), links.end(), Link{.row = *parent}, by_row)->parent;
      }
      outermost.push_back(link);
    }
    std::erase_if(outermost, [&](Link link) { return draft_.fates[link.row] != Fate::kept; });
    sort_by_script(outermost);
    return outermost;
  }

  // Scripts stand in the order of their first statements, which keeps their rows in the cache.
  void sort_by_script(std::vector<Link>& links) const {
    std::unordered_map<JobId, std::uint32_t> first_rows(links.size() / 2);
    for (Link& link : links)
      link.rank = first_rows.try_emplace(link.parent, link.row).first->second;
    const Packed<std::uint32_t>& scopes = draft_.texts[Draft::scope_text].column.ids;
    std::stable_sort(links.begin(), links.end(), [&](Link a, Link b) {
      if (a.rank != b.rank) return a.rank < b.rank;
      return scopes[a.row] != scopes[b.row] &&
             draft_.scope(a.row).project < draft_.scope(b.row).project;
    });
  }

  bool same_script(Link a, Link b) const {
    return a.parent == b.parent && draft_.may_share_scope(a.row, b.row);
  }

  void keep_statements(std::uint32_t parent, Rows statements) {
    std::vector<std::uint32_t> finished;
    finished.reserve(statements.size());
    for (const std::uint32_t row : statements) {
      draft_.fill_text(Draft::scope_text, row, parent);
      for (std::size_t key = 0; key < map_.keys.size(); ++key) {
        if (is_inherited(map_.keys[key])) draft_.fill_text(Draft::first_key + key, row, parent);
      }
      if (!draft_.roles[row].unfinished) finished.push_back(row);
    }
    if (!finished.empty()) keep_remainder({&parent, 1}, finished);
  }

  // Leaves out the parents. If some statements are missing, the parents keep what those billed.
  void keep_remainder(Rows parents, Rows statements) {
    const Job whole = sum_of(draft_, parents);
    const Job present = sum_of(draft_, statements);
    const double bytes_left = 1 - present.billed.in(whole.billed);
    const double time_left = std::max(1 - present.slot_time.in(whole.slot_time), 0.0);
    const bool partial =
        bytes_left > figure_tolerance && draft_.fates[parents.front()] == Fate::kept;
    for (const std::uint32_t parent : parents) {
      if (!partial) {
        draft_.fates[parent] = Fate::script_parent;
        continue;
      }
      Job job = draft_.get(parent);
      job.billed = Bytes(std::round(job.billed.count() * bytes_left));
      job.slot_time = job.slot_time * time_left;
      job.role.script = false;  // it ran on its statements' meter
      draft_.set(parent, job);
      draft_.fill_text(Draft::reservation_text, parent, statements.front());
      missing_bytes_ += job.billed;
      ++partial_scripts_;
    }
  }

  void make_one_run(std::optional<std::uint32_t> parent, Rows statements) {
    const std::uint32_t script = parent.value_or(statements.front());
    const Job sum = sum_of(draft_, statements);
    Job job = parent ? draft_.get(script) : sum;
    if (!known(job.slot_time)) job.slot_time = sum.slot_time;
    // In a reservation a parent may report zero bytes billed; its statements' derived bytes are
    // better.
    if (!known(job.billed) || (job.billed == Bytes(0) && sum.bytes_basis != BytesBasis::given)) {
      job.billed = sum.billed;
      job.bytes_basis = sum.bytes_basis;
    }
    if (!known(job.processed)) job.processed = sum.processed;
    job.minimum = sum.minimum;
    if (!known(job.elapsed)) job.elapsed = sum.elapsed;
    if (!known(job.shuffled)) job.shuffled = sum.shuffled;
    if (!known(job.spilled)) job.spilled = sum.spilled;
    const bool all_cached = sum.outcome == Outcome::cache_hit && job.billed == Bytes(0);
    if (all_cached && job.outcome == Outcome::succeeded) job.outcome = Outcome::cache_hit;

    std::set<Work> billed_work;
    for (const std::uint32_t row : statements) {
      if (draft_.table.billed[row] > Bytes(0)) billed_work.insert(draft_.table.work[row]);
      if (row != script) draft_.fates[row] = Fate::script_statement;
      draft_.fill_text(Draft::scope_text, script, row);
    }
    if (sum.billed < job.billed) billed_work.insert(job.work);  // of statements that are missing
    if (!billed_work.empty())
      job.work = billed_work.size() > 1 ? Work::mixed : *billed_work.begin();
    if (job.work == Work::mixed) ++mixed_rates_;
    job.role.script = false;
    draft_.set(script, job);
    if (!parent) ++summed_scripts_;
    gather_texts(script, parent.has_value(), statements);
  }

  void gather_texts(std::uint32_t script, bool is_parent, Rows statements) {
    for (std::size_t text = Draft::reservation_text; text < draft_.texts.size(); ++text) {
      Packed<std::uint32_t>& cells = draft_.texts[text].column.ids;
      const JobKey key =
          text < Draft::first_key ? JobKey{} : draft_.table.keys[text - Draft::first_key].key;
      if (cells.empty() || key.kind == JobKey::Kind::file) continue;
      if (key.holds_tables()) {
        draft_.join_values(text - Draft::first_key, script, statements);
        continue;
      }
      if (is_parent && cells[script] != 0) continue;
      std::uint32_t agreed = 0;
      bool differ = false;
      for (const std::uint32_t row : statements) {
        differ = differ || (agreed != 0 && cells[row] != 0 && cells[row] != agreed);
        agreed = std::max(agreed, cells[row]);
      }
      cells.set(script, differ ? 0 : agreed);
      if (differ && text >= Draft::first_key) split_keys_.insert(key.text());
    }
  }

  // The legacy audit log names no parents, and neither does an export without parent_job_id.
  // Statements are then known only by their ids, and cannot be matched with their scripts.
  void settle_strays(ScriptsAs scripts) {
    std::vector<std::uint32_t> strays;
    std::vector<std::uint32_t> lone_parents;
    for (std::uint32_t row = 0; row < draft_.size(); ++row) {
      if (draft_.fates[row] != Fate::kept) continue;
      const Role role = draft_.roles[row];
      if (role.script) lone_parents.push_back(row);
      if (role.stray_statement && !role.script) strays.push_back(row);
    }
    if (scripts == ScriptsAs::statements) refuse_nameless(lone_parents);
    if (scripts == ScriptsAs::statements) refuse_untyped(nameless_statements_);
    if (strays.empty()) return drop_parents_of_renamed(lone_parents, scripts);
    refuse_untyped(strays);
    if (lone_parents.empty()) return;
    if (scripts == ScriptsAs::one_run) {
      for (const std::uint32_t row : strays) draft_.fates[row] = Fate::script_statement;
    } else {
      keep_remainder(lone_parents, strays);
    }
    note("unlinked-statements",
         fmt::format("No parent is given for {}. They are taken to belong to the scripts that are "
                     "there. Export parent_job_id to be sure.",
                     counted(strays.size(), "script statement")));
  }

  // Without statement types, a script looks like any other job beside its statements.
  void refuse_untyped(Rows strays) const {
    if (strays.size() == static_cast<std::size_t>(std::ranges::count(draft_.fates, Fate::kept)))
      return;
    for (const std::uint32_t row : strays) {
      if (draft_.files[draft_.file_of(row)].has_statement_types) continue;
      throw InputError(draft_.origin(row),
                       "this job is a statement of a script, and nothing tells which job is that "
                       "script, so it would count twice",
                       "Export job_id and parent_job_id, or statement_type");
    }
  }

  // Where ids were replaced and parents dropped, a script is known by the jobs that start while it
  // runs, if they bill just what it does.
  void drop_parents_of_renamed(std::vector<std::uint32_t> parents, ScriptsAs scripts) {
    const JobTable& table = draft_.table;
    std::erase_if(parents, [&](std::uint32_t row) {
      return draft_.files[draft_.file_of(row)].has_parents || !(table.billed[row] > Bytes(0));
    });
    if (parents.empty() || scripts == ScriptsAs::one_run) return;
    const auto time_in = [](const Packed<Instant>& column, std::size_t row) {
      return column.empty() || !known_time(column[row]) ? Instant() : column[row];
    };
    std::vector<std::pair<Instant, Bytes>> billed_by;  // all jobs that start up to then
    for (std::uint32_t row = 0; row < draft_.size(); ++row) {
      if (draft_.fates[row] == Fate::kept && !draft_.roles[row].script && known(table.billed[row]))
        billed_by.emplace_back(time_in(table.start, row), table.billed[row]);
    }
    std::ranges::sort(billed_by);
    for (std::size_t i = 1; i < billed_by.size(); ++i)
      billed_by[i].second += billed_by[i - 1].second;
    const auto billed_before = [&](Instant time) {
      const auto later = std::ranges::lower_bound(billed_by, std::pair(time, Bytes(0)));
      return later == billed_by.begin() ? Bytes(0) : std::prev(later)->second;
    };
    for (const std::uint32_t row : parents) {
      const Bytes during = billed_before(time_in(table.end, row) + std::chrono::milliseconds(1)) -
                           billed_before(time_in(table.start, row));
      if (during == table.billed[row]) draft_.fates[row] = Fate::script_parent;
    }
  }

  // A script without an id may or may not have its statements among the other rows.
  void refuse_nameless(Rows parents) const {
    const auto nameless =
        std::ranges::find(parents, JobId{0}, [&](auto row) { return draft_.ids[row]; });
    if (nameless == parents.end() || parents.size() == draft_.size() ||
        (draft_.details.history && draft_.table.form[*nameless] != RowForm::job))
      return;
    throw InputError(
        draft_.origin(*nameless),
        "this SCRIPT has no job_id, so it is unclear whether its statements are in the file too",
        "Export job_id and parent_job_id, or remove the SCRIPT rows if their statements are there");
  }

  void add_notes() {
    if (partial_scripts_ > 0) {
      note("partial-scripts",
           fmt::format("Some statements of {} are not in the input. The {:.2f} GiB that they "
                       "billed are counted with the script.",
                       counted(partial_scripts_, "script"), missing_bytes_.in(unit::gib)));
    }
    if (summed_scripts_ > 0) {
      note("summed-scripts",
           fmt::format("The parent job of {} is missing, so a run is the sum of the statements "
                       "that are there.",
                       counted(summed_scripts_, "script")));
    }
    if (mixed_rates_ > 0) {
      note("mixed-scripts", fmt::format("The statements of {} pay different rates on demand, so "
                                        "the run has no one price. Measure them apart.",
                                        counted(mixed_rates_, "script")));
    }
    if (!split_keys_.empty()) {
      note(
          "split-scripts",
          fmt::format("A script is one run, so it has no value for {} where its statements differ.",
                      listed({split_keys_.begin(), split_keys_.end()}, "or")));
    }
  }

  void note(const char* id, std::string text) {
    draft_.table.account.notes.push_back({id, std::move(text)});
  }

  static constexpr int deepest_script = 64;  // BigQuery's call stack holds 50

  Draft& draft_;
  const FieldMap& map_;
  const JobIndex& index_;
  std::vector<std::uint32_t> nameless_statements_;  // in a file without job ids
  std::size_t partial_scripts_ = 0;
  Bytes missing_bytes_{0};
  std::size_t summed_scripts_ = 0;
  std::size_t mixed_rates_ = 0;
  std::set<std::string> split_keys_;
};

}  // namespace

void settle_scripts(Draft& draft, const FieldMap& map, const JobIndex& index, ScriptsAs scripts) {
  Settlement(draft, map, index).run(scripts);
}

}  // namespace bqworth::jobs
