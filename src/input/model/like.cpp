#include "input/model/like.hpp"

#include <fmt/core.h>

#include "input/model/job_keys.hpp"

namespace bqworth {
namespace {

const Option& option_liked(const Setting& like, const Model& model) {
  const auto found = std::ranges::find(model.options, trimmed(like.value()), &Option::name);
  if (found == model.options.end()) {
    Keys names;
    for (const Option& option : model.options) names.push_back(option.name);
    like.refuse("is not the name of an earlier option", suggestion(like.text, names));
  }
  if (found->first(ItemKind::query) == nullptr) like.refuse("has no query", "Give that option one");
  return *found;
}

// With no ratio at all the query is the same. With some, a meter that has none is unknown.
JobChange change_of(const TableReader& item, const Assumption<Bytes>& bytes_saved, Model& model) {
  const bool same = !bytes_saved.given() && !item.has_any({"slot_ratio", "billed_ratio",
                                                           "elapsed_ratio", "pruned", "before"});
  const double fallback = same ? 1 : unknown;
  JobChange change{item.path,
                   item.figure("slot_ratio", measure::ratio(), fallback),
                   item.figure("billed_ratio", measure::ratio(), fallback),
                   item.figure("elapsed_ratio", measure::ratio(), fallback),
                   std::nullopt,
                   bytes_saved};
  item.exclude("pruned", {"billed_ratio"});
  if (item.has("pruned")) {
    change.billed = Assumption<Ratio>::derived(
        [pruned = item.figure("pruned", measure::share())](Graph& graph) {
          return Drawn<Ratio>(1) - pruned.drawn(graph);
        });
  }
  if (item.has_any({"before", "after", "comparison", "where"})) {
    item.table.required("before", "\"string_key\"");
    item.table.required("after", "\"int64_key\"");
    const std::size_t before = add_selector(item, "before", model.selectors);
    change.measured.emplace(before, add_selector(item, "after", model.selectors));
  }
  return change;
}

template <class Q>
void replace_meter(JobFigures& job, const JobFigures& typed, Assumption<Q> JobFigures::*meter,
                   Assumption<Ratio> JobChange::*ratio) {
  if (!(typed.*meter).given()) return;
  job.*meter = typed.*meter;
  for (JobChange& change : job.changes) change.*ratio = Assumption<Ratio>::exactly(Ratio(1));
}

void adopt(CostItem& copy, const CostItem& own, const TableReader& item) {
  if (item.has("share")) {
    copy.share = Assumption<Ratio>::derived([theirs = copy.share, ours = own.share](Graph& graph) {
      return theirs.drawn(graph) * ours.drawn(graph);
    });
  }
  if (item.has("cache_hits")) copy.cache_hits = own.cache_hits;
  if (own.timing.growth.given()) copy.timing.growth = own.timing.growth;
  // The copy runs while both the original and this item do.
  const auto narrow = [](Assumption<Period>& theirs, const Assumption<Period>& ours, auto pick) {
    if (!ours.given()) return;
    theirs = !theirs.given() ? ours : Assumption<Period>::derived([=](Graph& graph) {
      return Drawn<Period>(pick(theirs.drawn(graph).count(), ours.drawn(graph).count()));
    });
  };
  narrow(copy.timing.from, own.timing.from, greater);
  narrow(copy.timing.until, own.timing.until, lesser);
}

}  // namespace

Keys like_keys() {
  return {"like", "slot_ratio", "billed_ratio", "elapsed_ratio", "pruned", "before", "after"};
}

std::vector<CostItem> queries_like(const TableReader& item, const CostItem& own,
                                   const Assumption<Bytes>& bytes_saved, Model& model) {
  const Option& other = option_liked(item.table.required("like", "\"star join\""), model);
  item.exclude("like", {"variant", "fit", "at"});
  item.exclude("slot_ratio", {"slot_ms"});
  for (const char* key : {"billed_ratio", "pruned"}) item.exclude(key, {"billed", "billed_bytes"});
  const JobFigures typed = typed_job(item);
  JobChange change = change_of(item, bytes_saved, model);
  // A query with other figures on one meter is not known to be the same on the rest.
  if (item.has_any({"slot_ms", "billed", "billed_bytes"})) {
    for (Assumption<Ratio>* ratio : {&change.slot_time, &change.billed, &change.elapsed}) {
      if (ratio->path.empty() && !ratio->derive) *ratio = {};
    }
  }

  std::vector<CostItem> copies;
  for (CostItem copy : other.items) {
    if (copy.kind != ItemKind::query || !copy.job) continue;
    JobFigures& job = *copy.job;
    job.changes.push_back(change);
    replace_meter(job, typed, &JobFigures::slot_time, &JobChange::slot_time);
    replace_meter(job, typed, &JobFigures::billed, &JobChange::billed);
    replace_meter(job, typed, &JobFigures::elapsed, &JobChange::elapsed);
    add_scale(job, item);
    adopt(copy, own, item);
    copy.path = own.path;
    copies.push_back(std::move(copy));
  }
  for (CostItem& copy : copies) {
    copy.label = copies.size() == 1 ? own.label : fmt::format("{}, {}", own.label, copy.label);
  }
  return copies;
}

}  // namespace bqworth
