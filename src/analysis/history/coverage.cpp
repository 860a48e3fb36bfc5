#include "analysis/history/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/history/export_series.hpp"
#include "analysis/history/rhythm.hpp"
#include "core/error.hpp"
#include "core/job_table.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

// The share of the work that may be missing because one series is shorter than another.
constexpr double tolerable_shortfall = 0.02;

Second seconds_in(const std::vector<Span>& spans) {
  Second seconds = 0;
  for (const Span span : spans) seconds += span.seconds();
  return seconds;
}

std::string days_text(Span span) {
  const std::string first = date_text(pacific_date(span.start));
  const std::string last = date_text(pacific_date(span.end - 1));
  return first == last ? first : fmt::format("{} to {}", first, last);
}

// From the first job to the last between the holes of a series, within the bounds.
std::vector<Span> runs_between_holes(const Rhythm& rhythm, Span allowed) {
  std::vector<Span> runs;
  Second start = rhythm.active().start;
  const auto close_at = [&](Second end) {
    if (const Span run = Span{start, end}.within(allowed); !run.empty()) runs.push_back(run);
  };
  for (const Rhythm::Silence& silence : rhythm.silences()) {
    if (!rhythm.is_hole(silence)) continue;
    close_at(silence.span.start);
    start = silence.span.end;
  }
  close_at(rhythm.active().end);
  return runs;
}

// A date beyond the jobs is the user's word that nothing ran, unless the other weeks belie it.
std::vector<Span> stretches_of(const Rhythm& rhythm, const Bounds& bounds) {
  const Span allowed = bounds.span();
  const std::vector<Span> runs = runs_between_holes(rhythm, allowed);
  std::vector<Span> stretches;
  for (const Span& run : runs) {
    const bool from =
        bounds.from && &run == &runs.front() && rhythm.may_be_idle({allowed.start, run.start});
    const bool to = bounds.to && &run == &runs.back() && rhythm.may_be_idle({run.end, allowed.end});
    Span stretch = rhythm.export_around(run);
    const Second length = stretch.seconds();
    if (from) stretch = {allowed.start, std::max(run.end, allowed.start + length)};
    if (to)
      stretch = {from ? allowed.start : std::min(run.start, allowed.end - length), allowed.end};
    stretch = stretch.within(allowed);
    if (stretches.empty() || stretch.start > stretches.back().end) stretches.push_back(stretch);
    stretches.back().end = stretch.end;
  }
  return stretches;
}

// Silences of days inside a file that the rhythm does not explain.
std::vector<Rhythm::Silence> pauses_in(const Rhythm& rhythm, Span allowed) {
  std::vector<Rhythm::Silence> pauses;
  for (Rhythm::Silence silence : rhythm.silences()) {
    if (!silence.inside_a_file ||
        silence.span.within(allowed).seconds() < 3 * seconds_a_day + seconds_an_hour ||
        rhythm.is_usual(silence.span))
      continue;
    silence.span = silence.span.within(allowed);
    pauses.push_back(silence);
  }
  return pauses;
}

// A pause that is most of the time, or has next to no jobs beyond it, may be due to a wrong date.
std::string stray_job(const Rhythm& rhythm, Span allowed) {
  for (const Rhythm::Silence& pause : pauses_in(rhythm, allowed)) {
    const Second seconds = pause.span.seconds();
    const std::size_t before = rhythm.jobs_before(pause.span.end);
    const bool few_beyond = 100 * std::min(before, rhythm.jobs() - before) < rhythm.jobs();
    if (few_beyond ||
        (seconds > seconds_a_week && 2 * seconds > rhythm.active().within(allowed).seconds()))
      return fmt::format("no job ran for {} days before the one at {}", seconds / seconds_a_day,
                         Origin{pause.next_file->name, pause.next_line}.text());
  }
  return "";
}

// Where jobs are rare, a day without a file may as well have had none. And a file for each run of a
// weekly job looks just like a sample of days from a daily one.
bool holes_may_be_idle(const std::vector<Span>& stretches, const Rhythm& rhythm) {
  const Second covered = seconds_in(stretches);
  const Span whole{stretches.front().start, stretches.back().end};
  const bool rare =
      static_cast<Second>(rhythm.jobs()) * seconds_a_day < 4 * covered && !rhythm.is_nightly();
  const bool single_days =
      3 * covered < 2 * whole.seconds() && covered < std::ssize(stretches) * seconds_a_day * 5 / 4;
  return stretches.size() > 1 && (rare || single_days);
}

struct CoveredSeries {
  ExportSeries files;
  Rhythm rhythm;
  Bytes billed{0};
  SlotTime slot_time{0};

  explicit CoveredSeries(ExportSeries series) : files(std::move(series)), rhythm(files) {
    for (const FileActivity* file : files) {
      billed += file->billed;
      slot_time += file->slot_time;
    }
  }
};

std::vector<CoveredSeries> series_holding(const JobTable& table,
                                          std::span<const std::uint32_t> rows) {
  const auto holds_a_row = [&](const FileActivity* file) {
    const std::size_t last = file == &table.activity.back() ? table.size() : file[1].first_row;
    const auto next = std::ranges::lower_bound(rows, file->first_row);
    return next != rows.end() && *next < last;
  };
  std::vector<CoveredSeries> chosen;
  for (ExportSeries& files : export_series(table.activity)) {
    if (std::ranges::any_of(files, holds_a_row)) chosen.emplace_back(std::move(files));
  }
  return chosen;
}

// A series that ends early, or starts late, leaves its work out of the other days.
std::string shorter_series(const std::vector<CoveredSeries>& all, const std::vector<Span>& whole) {
  Bytes billed(0);
  SlotTime slot_time(0);
  for (const CoveredSeries& series : all) {
    billed += series.billed;
    slot_time += series.slot_time;
  }
  for (const CoveredSeries& series : all) {
    if (series.rhythm.jobs() == 1) continue;  // a file of one job is no export of a period
    const Second own =
        seconds_in(stretches_of(series.rhythm, {whole.front().start, whole.back().end}));
    const double missing =
        static_cast<double>(seconds_in(whole)) / static_cast<double>(std::max(own, seconds_a_day)) -
        1;
    const double share = std::fmax(series.billed.in(billed), series.slot_time.in(slot_time));
    if (!(missing * share > tolerable_shortfall)) continue;
    return fmt::format(
        "the jobs of {}{} are from {}, and the files together cover {}", series.files.front()->name,
        series.files.size() > 1
            ? fmt::format(" and {}", counted(series.files.size() - 1, "more file"))
            : "",
        days_text(series.rhythm.active()), days_text({whole.front().start, whole.back().end}));
  }
  return "";
}

Notes uncovered_time(const std::vector<Span>& stretches, const Bounds& bounds) {
  Notes notes;
  std::vector<std::string> holes;
  for (std::size_t i = 1; i < stretches.size(); ++i)
    holes.push_back(days_text({stretches[i - 1].end, stretches[i].start}));
  if (!holes.empty()) {
    notes.push_back({"hole-between-files",
                     fmt::format("No file covers {}. That time is left out, and not taken as idle.",
                                 listed(holes, "or", 3))});
  }
  const Span covered{stretches.front().start, stretches.back().end};
  const Span asked{bounds.from.value_or(covered.start), bounds.to.value_or(covered.end)};
  if (asked.seconds() - covered.seconds() > seconds_a_day) {
    notes.push_back({"dates-beyond-export",
                     fmt::format("The dates given are {}, but the files cover only {}. The rest is "
                                 "unknown: export it too, or narrow the dates.",
                                 days_text(asked), days_text(covered)),
                     Note::Kind::doubt});
  }
  return notes;
}

}  // namespace

bool Coverage::is_representative() const {
  // A week of jobs around the clock may lack a few minutes at each end, or an hour of summer time.
  return obstacle.empty() &&
         (dates_given || seconds_in(stretches) >= seconds_a_week - 2 * seconds_an_hour);
}

bool Coverage::holds(Span span) const {
  return std::ranges::any_of(
      stretches, [&](Span stretch) { return span.within(stretch).seconds() == span.seconds(); });
}

Coverage coverage_of(const JobTable& table, std::span<const std::uint32_t> rows,
                     const Bounds& bounds) {
  Coverage coverage;
  coverage.obstacle = "start and end times are missing";
  const std::vector<CoveredSeries> all = series_holding(table, rows);
  if (all.empty()) return coverage;
  std::vector<const FileActivity*> files;
  for (const CoveredSeries& series : all)
    files.insert(files.end(), series.files.begin(), series.files.end());
  const Rhythm together(files);
  coverage.stretches = stretches_of(together, bounds);
  if (coverage.stretches.empty()) return coverage;
  coverage.notes = uncovered_time(coverage.stretches, bounds);
  coverage.dates_given = bounds.from && bounds.to && coverage.notes.empty();
  coverage.obstacle = bounds.from && bounds.to ? "" : stray_job(together, bounds.span());
  if (holes_may_be_idle(coverage.stretches, together))
    coverage.obstacle = "nothing shows whether jobs ran on the days between the files";
  if (coverage.obstacle.empty() && all.size() > 1)
    coverage.obstacle = shorter_series(all, coverage.stretches);
  if (!coverage.obstacle.empty()) return coverage;

  coverage.represented =
      Span{0, coverage.dates_given ? seconds_in(coverage.stretches)
                                   : together.weighted_length(coverage.stretches)}
          .length();
  std::vector<std::string> pauses;
  for (const Rhythm::Silence& pause : pauses_in(together, bounds.span()))
    pauses.push_back(days_text(pause.span));
  if (!pauses.empty()) {
    coverage.notes.push_back(
        {"pause",
         fmt::format(
             "No job ran from {}. That counts as idle, as one file has jobs before and after it.",
             listed(pauses, "or", 3))});
  }
  return coverage;
}

}  // namespace bqworth
