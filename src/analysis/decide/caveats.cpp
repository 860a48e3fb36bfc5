#include "analysis/decide/caveats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/decide/job_usage.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// The share of the queries that have a cost at that time.
double coverage(const Option& option, Period time, const Evidence& evidence) {
  double covered = 0;
  for (const CostItem& item : option.items) {
    const bool runs = !(time < item.timing.from.mean()) && !(time >= item.timing.until.mean());
    if (item.kind == ItemKind::query && runs)
      covered += item.share.mean().count() * evidence.measured_share(item);
  }
  return covered;
}

std::optional<Note> uncovered(const Option& option, const Model& model, const Evidence& evidence) {
  std::set<Period> times{Period(0)};
  for (const CostItem& item : option.items) {
    for (const Period time : {item.timing.from.mean(), item.timing.until.mean()}) {
      if (time < model.horizon.mean()) times.insert(time);
    }
  }
  for (const Period time : times) {
    const double today = coverage(model.options.front(), time, evidence);
    const double covered = coverage(option, time, evidence);
    const char* when = times.size() > 1 ? " for part of the horizon" : "";
    if (const double lost = std::min(today, 1.0) - covered; lost >= 0.005) {
      const bool measured = std::ranges::any_of(option.items, &CostItem::share_measured);
      const std::string remedy =
          measured && times.size() == 1
              ? "select them in its query too"
              : fmt::format("add {{ like = \"{}\", {} }} to its query", model.options.front().name,
                            times.size() > 1 ? "from or until = ..." : "share = \"rest\"");
      return Note{
          "uncovered-queries",
          fmt::format("{} gives no cost for {:.0f}% of today's queries{}, so they count as "
                      "free. If they still run, {}; if not, give them billed = 0 and slot_ms = 0.",
                      option.name, 100 * lost, when, remedy),
          Note::Kind::doubt};
    }
    // Shares that add up to a whole number describe a query of several statements.
    if (covered > std::max(today, 1.0) + 0.005 &&
        std::abs(covered - std::round(covered)) >= 0.005) {
      return Note{"excess-shares",
                  fmt::format("The shares of {}'s queries add up to {:.0f}%{}, so some queries pay "
                              "twice. If that is not meant, use share = \"rest\".",
                              option.name, 100 * covered, when),
                  Note::Kind::doubt};
    }
  }
  return std::nullopt;
}

// A measured ratio grows with the query, and what a narrower column saves does not.
std::optional<Note> saves_more_than_column(const Option& option, const Evidence& evidence) {
  for (const CostItem& item : option.items) {
    if (!item.job || item.job->changes.empty()) continue;
    const JobChange& change = item.job->changes.back();
    if (!change.measured || change.billed.given() || !change.bytes_saved.given()) continue;
    JobFigures today = *item.job;
    today.changes.pop_back();
    Graph graph;
    const Bytes saved(at_means((usage_of(today, evidence, graph).usage.billed -
                                usage_of(*item.job, evidence, graph).usage.billed)
                                   .count()));
    if (!(saved > change.bytes_saved.mean() * 1.1)) continue;
    return Note{
        "beyond-column",
        fmt::format("The measured ratio has {} save {:.3g} GiB a query, and the column's types "
                    "explain only {:.3g} GiB. Unless another table narrows too, give "
                    "slot_ratio in place of before and after, so that bytes follow the types.",
                    option.name, saved.in(unit::gib), change.bytes_saved.mean().in(unit::gib)),
        Note::Kind::doubt};
  }
  return std::nullopt;
}

std::string odds(double chance) {
  if (chance >= 0.01) return fmt::format("{:.0f}%", 100 * chance);
  if (chance < 1e-12) return "under 1 in a trillion";
  const double unit = std::pow(10, std::floor(-std::log10(chance)) - 1);  // two figures
  return fmt::format(
      "1 in {}", fmt::group_digits(static_cast<std::size_t>(std::round(1 / chance / unit) * unit)));
}

}  // namespace

Notes caveats_of(const Option& option, const Model& model, const Evidence& evidence) {
  Notes notes;
  if (const std::optional<Note> note = uncovered(option, model, evidence)) notes.push_back(*note);
  if (const std::optional<Note> note = saves_more_than_column(option, evidence))
    notes.push_back(*note);
  for (const CostItem& item : option.items) {
    if (item.kind != ItemKind::once || !(item.timing.from.mean() > model.horizon.mean())) continue;
    notes.push_back(
        {"once-past-horizon",
         fmt::format("{} falls due after the horizon, so it is not counted.", item.path)});
  }
  if (option.collision_chance.given()) {
    notes.push_back(
        {"hash-collision", fmt::format("With {}, the chance that two keys share a 64-bit hash is "
                                       "{}. A collision joins the wrong rows, and is not priced.",
                                       option.name, odds(option.collision_chance.mean().count()))});
  }
  return notes;
}

Notes minimum_notes(const Model& model, const Evidence& evidence) {
  std::vector<std::string> raised;
  std::vector<std::string> hidden;
  for (const Option& option : model.options) {
    for (const CostItem& item : option.items) {
      if (!item.job) continue;
      Graph graph;
      const JobUsage used = usage_of(*item.job, evidence, graph);
      if (used.raised_to_minimum) add_once(raised, item.path);
      if (used.hidden_by_minimum) add_once(hidden, item.path);
    }
  }
  Notes notes;
  if (!raised.empty()) {
    notes.push_back({"minimum-billed",
                     fmt::format("BigQuery bills a query at least 10 MiB, so that is the minimum "
                                 "priced for {}, in place of the fewer bytes given.",
                                 listed(raised, "and", 4))});
  }
  if (!hidden.empty()) {
    notes.push_back({"minimum-hides-bytes",
                     fmt::format("The bytes of {} are not known: they rest on a query that billed "
                                 "the minimum of 10 MiB a table, which hides how much it read. "
                                 "Give its bytes processed, or measure it on more data.",
                                 listed(hidden, "and", 4))});
  }
  return notes;
}

}  // namespace bqworth
