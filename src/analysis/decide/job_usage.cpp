#include "analysis/decide/job_usage.hpp"

#include <fmt/core.h>

namespace bqworth {
namespace {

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

// Where slot time, or the wall clock, is kept in a sample, a job and a change, and its keys.
template <class Q>
struct MeterPlaces {
  MeterSummary<Q> Sample::*measured;
  Assumption<Q> JobFigures::*typed;
  Assumption<Ratio> JobChange::*ratio;
  const char* key;
  const char* ratio_key;
};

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
    value = value * (ratio.given() ? ratio.drawn(graph).count()
                     : change.measured
                         ? mean_of(change.measured->second) / mean_of(change.measured->first)
                         : unknown);
  }
  return Drawn<Q>(value);
}

// Far above the minimum a formula is left linear, and so its expectation exact.
Formula at_least(Formula bytes, Formula least) {
  return bytes.is(0) || at_means(bytes) >= 10 * at_means(least) ? bytes : greater(bytes, least);
}

// Billed bytes are not in proportion to what a job reads, because of the minimum. So a job's
// changes are first all made as if they were, and the minimum is then applied once.
class BilledBytes {
 public:
  BilledBytes(const JobFigures& job, const Evidence& evidence, Graph& graph, JobUsage& result)
      : job_(job), evidence_(evidence), graph_(graph), result_(result) {}

  Formula drawn() {
    const bool typed = job_.billed.given() || !job_.selector;
    const bool fitted = !typed && job_.reading != Reading::mean;
    unchanged_ = typed    ? job_.billed.drawn(graph_).count()
                 : fitted ? read_line(evidence_.sample(*job_.selector).billed.line, job_,
                                      evidence_.sample(*job_.selector).stream, graph_)
                          : mean_billed(*job_.selector);
    changed_ = unchanged_;
    result_.bytes_gap = job_.path + ".billed";
    for (const JobChange& change : job_.changes) apply(change);
    if (changed_.is_unknown()) return changed_;
    if (typed) return of_typed();
    const SampleBytes& bytes = evidence_.bytes(*job_.selector);
    return fitted ? of_line(bytes) : of_runs(bytes.curve);
  }

 private:
  Formula mean_billed(std::size_t selector) {
    const Sample& sample = evidence_.sample(selector);
    return sample.billed.drawn(graph_, sample.stream).count();
  }

  Formula hidden() {
    result_.hidden_by_minimum = true;
    return unknown;
  }

  // The ratio is of the bytes read, as a small benchmark bills the minimum both before and after.
  Formula measured_ratio(std::size_t before, std::size_t after) {
    const auto read = [&](std::size_t selector) {
      return mean_billed(selector) * evidence_.bytes(selector).curve.read();
    };
    return read(after) / read(before);
  }

  void apply(const JobChange& change) {
    if (!changed_.is_unknown() && !change.is_scale)
      result_.bytes_gap = change.path + ".billed_ratio";
    Formula ratio = change.billed.drawn(graph_).count();
    if (!change.billed.given() && change.measured) {
      const auto [before, after] = *change.measured;
      ratio = measured_ratio(before, after);
      const bool shown = known(at_means(mean_billed(before) + mean_billed(after)));
      if (ratio.is_unknown() && shown && !change.bytes_saved.given()) hidden();
      resized_ = true;
    }
    resized_ = resized_ || change.is_scale;
    if (ratio.is_unknown() && change.bytes_saved.given()) return take_off(change);
    changed_ = changed_ * ratio;
    factor_ = factor_ * ratio;
  }

  void take_off(const JobChange& change) {
    const Formula left = changed_ - change.bytes_saved.drawn(graph_).count();
    if (at_means(left) < 0) {
      throw InputError(
          {change.path},
          fmt::format(
              "the column would save {:.0f} MiB a query, and the query bills only {:.0f} MiB",
              change.bytes_saved.mean().in(unit::mib), Bytes(at_means(changed_)).in(unit::mib)),
          "Under [column], give the part of it that a query reads, such as scanned = \"10%\"");
    }
    changed_ = greater(left, 0);
    factor_ = changed_ / unchanged_;
  }

  bool reads_more() const { return resized_ && at_means(factor_) > 1; }

  Formula of_typed() {
    if (unchanged_.is(least_billed.count()) && reads_more()) return hidden();
    const double mean = at_means(changed_);
    result_.raised_to_minimum = !job_.billed.path.empty() && job_.billed.mean() < least_billed &&
                                mean > 0 && mean < least_billed.count();
    return at_least(changed_, least_billed.count());
  }

  // The slope and the fixed part are one job's, so the fixed part makes up its minimum.
  Formula of_line(const SampleBytes& bytes) {
    const Formula size = job_.at.given() ? job_.at.drawn(graph_).count() : 1;
    if (std::isfinite(bytes.holds_up_to) && (at_means(size) > bytes.holds_up_to || reads_more()))
      return hidden();
    if (job_.reading == Reading::slope || factor_.is(0)) return changed_;
    const Sample& sample = evidence_.sample(*job_.selector);
    const Formula rest =
        job_.reading == Reading::intercept
            ? sample.billed.line.drawn_slope(graph_, sample.stream) * size * factor_
            : 0;
    return at_least(changed_ + rest, bytes.least.count()) - rest;
  }

  Formula of_runs(const BilledCurve& curve) {
    const double factor = at_means(factor_);
    if (changed_.is(0) || factor_.is(1) || !(factor > 0)) return changed_;
    // A typed ratio of billed bytes needs no bytes read, and nor does a draw beyond the mean.
    const bool by_bytes_read = resized_ && known(curve.read());
    if (reads_more() && !by_bytes_read) return hidden();
    const auto multiple = [&curve, by_bytes_read](double each) {
      return each > 1 && !by_bytes_read ? each : curve.at(each);
    };
    const auto in_proportion = [&](double times) {
      return std::abs(multiple(factor * times) / (multiple(factor) * times) - 1) < 1e-3;
    };
    if (factor_.is_constant() || (in_proportion(0.1) && in_proportion(10)))
      return changed_ * (multiple(factor) / factor);
    const auto multiples = [multiple](auto arguments, std::span<double> results) {
      for (std::size_t i = 0; i < results.size(); ++i) results[i] = multiple(arguments[0][i]);
    };
    return unchanged_ * computed(multiples, {factor_});
  }

  const JobFigures& job_;
  const Evidence& evidence_;
  Graph& graph_;
  JobUsage& result_;
  Formula unchanged_;
  Formula changed_;
  Formula factor_ = 1;    // changed_ / unchanged_
  bool resized_ = false;  // some change is one of the bytes read, not of those billed
};

}  // namespace

JobUsage usage_of(const JobFigures& job, const Evidence& evidence, Graph& graph) {
  JobUsage result;
  result.usage = {Drawn<Bytes>(BilledBytes(job, evidence, graph, result).drawn()),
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
