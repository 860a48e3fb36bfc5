#include "analysis/decide/job_usage.hpp"

#include <fmt/core.h>

namespace bqworth {
namespace {

// One of the three meters, wherever it is kept.
template <class Q>
struct MeterPlaces {
  Meter<Q> Sample::*measured;
  Assumption<Q> JobFigures::*typed;
  Assumption<Ratio> JobChange::*ratio;
  const char* key;
  const char* ratio_key;
};

Formula read_line(const LineFit& line, const JobFigures& job, const std::string& stream,
                  Graph& graph) {
  if (job.reading == Reading::slope) return line.drawn_slope(graph, stream);
  if (job.reading == Reading::intercept) return line.drawn_at(0, graph, stream);
  const Formula value = line.drawn_at(job.at.drawn(graph).count(), graph, stream);
  if (at_means(value) < 0) {
    throw InputError({job.path + ".at"}, "the fitted line is below zero there",
                     "Measure runs nearer to that size, or use a plain scale");
  }
  return greater(value, 0);
}

Formula bytes_left(Formula billed, const JobChange& change, Graph& graph) {
  const Formula left = billed - change.bytes_saved.drawn(graph).count();
  if (at_means(left) < 0) {
    throw InputError(
        {change.path},
        fmt::format("the column would save {:.0f} MiB a query, and the query bills only {:.0f} MiB",
                    change.bytes_saved.mean().in(unit::mib), Bytes(at_means(billed)).in(unit::mib)),
        "Under [column], give the part of it that a query reads, such as scanned = \"10%\"");
  }
  return greater(left, 0);
}

// Far above the minimum the formula stays linear, and so exact. A query that reads nothing is free.
Formula at_least_the_minimum(Formula billed, Formula before) {
  if (billed.is(0) || same(billed, before) || !(at_means(billed) < 10 * least_billed.count()))
    return billed;
  return greater(billed, lesser(before, least_billed.count()));
}

template <class Q>
Drawn<Q> meter_of(const MeterPlaces<Q>& places, const JobFigures& job, const Evidence& evidence,
                  Graph& graph, std::string& gap) {
  const auto mean_of = [&](std::size_t selector) {
    const Sample& sample = evidence.sample(selector);
    return (sample.*places.measured).drawn(graph, sample.stream).count();
  };
  Formula value = (job.*places.typed).drawn(graph).count();
  if (job.selector && !(job.*places.typed).given()) {
    const Sample& sample = evidence.sample(*job.selector);
    value = job.reading == Reading::mean
                ? mean_of(*job.selector)
                : read_line((sample.*places.measured).line, job, sample.stream, graph);
  }
  gap = fmt::format("{}.{}", job.path, places.key);
  for (const JobChange& change : job.changes) {
    if (!value.is_unknown()) gap = fmt::format("{}.{}", change.path, places.ratio_key);
    const Assumption<Ratio>& ratio = change.*places.ratio;
    const Formula before = value;
    if (ratio.given()) {
      value = value * ratio.drawn(graph).count();
    } else if (change.measured) {
      value = value * (mean_of(change.measured->second) / mean_of(change.measured->first));
    } else {
      const bool narrower = std::is_same_v<Q, Bytes> && change.bytes_saved.given();
      value = narrower ? bytes_left(value, change, graph) : value * unknown;
    }
    if (std::is_same_v<Q, Bytes>) value = at_least_the_minimum(value, before);
  }
  return Drawn<Q>(value);
}

}  // namespace

JobUsage usage_of(const JobFigures& job, const Evidence& evidence, Graph& graph) {
  JobUsage result;

  result.usage = {meter_of<Bytes>({&Sample::billed, &JobFigures::billed, &JobChange::billed,
                                   "billed", "billed_ratio"},
                                  job, evidence, graph, result.bytes_gap),
                  meter_of<SlotTime>({&Sample::slot_time, &JobFigures::slot_time,
                                      &JobChange::slot_time, "slot_ms", "slot_ratio"},
                                     job, evidence, graph, result.slots_gap),
                  meter_of<WallTime>({&Sample::elapsed, &JobFigures::elapsed, &JobChange::elapsed,
                                      "elapsed", "elapsed_ratio"},
                                     job, evidence, graph, result.elapsed_gap)};
  if (job.selector) result.usage.shapes = evidence.sample(*job.selector).shapes;
  return result;
}

}  // namespace bqworth
