#include "analysis/history/export_series.hpp"

#include <algorithm>
#include <set>

#include "analysis/history/rhythm.hpp"

namespace bqworth {
namespace {

// Files that overlap by less are taken to be single runs, or to meet at a long job.
constexpr Second least_overlap = 20 * seconds_an_hour;

Span span_of(const FileActivity& file) {
  const auto end_of = [](const Burst& burst) { return burst.span.end; };
  return {file.bursts.front().span.start, end_of(std::ranges::max(file.bursts, {}, end_of))};
}

bool may_be_same(const JobScope& a, const JobScope& b) {
  const auto agree = [](const std::string& one, const std::string& other) {
    return one.empty() || other.empty() || one == other;
  };
  return agree(a.project, b.project) && agree(a.location, b.location);
}

// Whether the file may have been exported for all of `span`.
bool reaches(const FileActivity* file, Span span) {
  const Rhythm rhythm({&file, 1});
  return rhythm.is_usual({span.start, rhythm.active().start}) &&
         rhythm.is_usual({rhythm.active().end, span.end});
}

struct GrowingSeries {
  ExportSeries files;
  std::set<std::size_t> families;
  std::set<JobScope> scopes;
  Second end = 0;

  // `file` starts no earlier than those that it has.
  bool is_continued_by(const FileActivity& file) const {
    const auto has = [&](const JobScope& scope) {
      return scopes.contains(scope) || std::ranges::any_of(scopes, [&](const JobScope& own) {
               return may_be_same(own, scope);
             });
    };
    if (std::ranges::none_of(file.scopes, has)) return false;
    const Span span = span_of(file);
    if (Span{span.start, std::min(span.end, end)}.seconds() < least_overlap) return true;
    return reaches(&file, span_of(*files.back())) && reaches(files.back(), span);  // shards
  }

  void add(const FileActivity& file) {
    files.push_back(&file);
    families.insert(file.family);
    scopes.insert(file.scopes.begin(), file.scopes.end());
    end = std::max(end, span_of(file).end);
  }
};

}  // namespace

std::vector<ExportSeries> export_series(std::span<const FileActivity> files) {
  ExportSeries timed;
  for (const FileActivity& file : files) {
    if (!file.bursts.empty()) timed.push_back(&file);
  }
  std::ranges::stable_sort(timed, {}, [](auto* file) { return file->bursts.front().span.start; });
  std::vector<GrowingSeries> growing;
  for (const FileActivity* file : timed) {
    auto own = std::ranges::find_if(
        growing, [&](const GrowingSeries& each) { return each.families.contains(file->family); });
    if (own == growing.end()) {
      own = std::ranges::find_if(
          growing, [&](const GrowingSeries& each) { return each.is_continued_by(*file); });
    }
    (own != growing.end() ? *own : growing.emplace_back()).add(*file);
  }
  std::vector<ExportSeries> all;
  all.reserve(growing.size());
  for (GrowingSeries& each : growing) all.push_back(std::move(each.files));
  return all;
}

}  // namespace bqworth
