#include "input/model/job_keys.hpp"

namespace bqworth {

Keys job_keys() {
  return {"slot_ms",    "billed", "elapsed", "billed_bytes", "elapsed_ms", "variant",
          "comparison", "where",  "fit",     "at",           "scale"};
}

JobFigures typed_job(const TableReader& item) {
  item.exclude("billed_bytes", {"billed"});
  item.exclude("elapsed_ms", {"elapsed"});
  JobFigures job;
  job.path = item.path;
  item.read(job.slot_time, "slot_ms", measure::slot_ms());
  item.read(job.billed, "billed", measure::size());
  item.read(job.billed, "billed_bytes", measure::byte_count());
  item.read(job.elapsed, "elapsed", measure::wall_clock());
  item.read(job.elapsed, "elapsed_ms", measure::wall_ms());
  return job;
}

std::size_t add_selector(const TableReader& item, std::string_view variant_key,
                         std::vector<JobSelector>& selectors) {
  JobSelector selector{item.name(variant_key), item.name("comparison"), {}, item.table.origin};
  if (const Setting* where = item.table.find("where")) {
    if (where->items().empty()) where->refuse("is empty", "Write it like \"label:team=growth\"");
    for (const Setting* filter : where->items()) {
      selector.filters.push_back(JobFilter::parse(filter->value(), filter->origin));
    }
  }
  selectors.push_back(std::move(selector));
  return selectors.size() - 1;
}

// A larger job runs on more slots at once, so its wall clock does not follow.
void add_scale(JobFigures& job, const TableReader& item) {
  if (!item.has("scale")) return;
  const Assumption<Ratio> scale = item.figure("scale", measure::factor());
  job.changes.push_back({item.path, scale, scale, {}, std::nullopt, {}, true});
}

JobFigures read_job(const TableReader& item, ItemKind kind, std::vector<JobSelector>& selectors) {
  JobFigures job = typed_job(item);
  if (item.has_any({"variant", "comparison", "where", "fit"}))
    job.selector = add_selector(item, "variant", selectors);
  if (item.has("at")) item.table.required("fit", "\"size_gib\"");
  if (const Setting* fit = item.table.find("fit")) {
    selectors.back().fit = JobKey::parse(fit->value(), fit->origin);
    if (kind == ItemKind::once) item.table.required("at", "5000");
    item.read(job.at, "at", measure::count());
    job.reading = item.has("at")            ? Reading::at
                  : kind == ItemKind::query ? Reading::slope
                                            : Reading::intercept;
  }
  add_scale(job, item);
  return job;
}

}  // namespace bqworth
