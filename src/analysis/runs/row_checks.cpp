#include "analysis/runs/row_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bqworth {
namespace {

std::vector<const RowCheck*> checks_of(const RowChecks& checks, const JobIndices& runs) {
  std::vector<const RowCheck*> found;
  for (const RowCheck& check : checks) {
    const auto is_checked = [&](std::size_t job) {
      return std::ranges::binary_search(check.runs, job);
    };
    if (std::ranges::any_of(runs, is_checked)) found.push_back(&check);
  }
  return found;
}

// A group of runs may hold several variants. Each must match one of the base's.
RowComparison against_any(const RowCheck& check, const std::vector<const RowCheck*>& of_base) {
  RowComparison result{RowMatch::unchecked, "", ""};
  for (const RowCheck* base : of_base) {
    if (base->file != check.file || base->comparison != check.comparison) continue;
    if (base == &check || (check.rows && check.rows == base->rows)) return {RowMatch::same, "", ""};
    result = check.rows && base->rows
                 ? RowComparison{RowMatch::different, base->rows->count, check.rows->count}
                 : RowComparison{RowMatch::check_failed, "", ""};
  }
  return result;
}

}  // namespace

RowComparison compare_rows(const RowChecks& checks, const JobIndices& base,
                           const JobIndices& runs) {
  const std::vector<const RowCheck*> of_base = checks_of(checks, base);
  RowComparison result{of_base.empty() ? RowMatch::no_checks : RowMatch::unchecked, "", ""};
  for (const RowCheck* check : checks_of(checks, runs)) {
    const RowComparison own = against_any(*check, of_base);
    if (own.match > result.match) result = own;
  }
  return result;
}

std::optional<Note> row_note(const RowComparison& rows, const std::string& base_name,
                             const std::string& name) {
  if (rows.match == RowMatch::different) {
    return Note{"rows-differ",
                fmt::format("{} returns other rows than {} ({}), so it does not replace it.", name,
                            base_name,
                            rows.count == rows.base_count
                                ? "as many, but not the same"
                                : fmt::format("{} against {}", rows.count, rows.base_count))};
  }
  if (rows.match == RowMatch::check_failed) {
    return Note{"row-check-failed",
                fmt::format("The check that {} returns the rows of {} ended in an error. Run "
                            "that check again with `measure`.",
                            name, base_name),
                Note::Kind::doubt};
  }
  if (rows.match != RowMatch::unchecked) return std::nullopt;
  return Note{"rows-not-checked",
              fmt::format("The rows of {} were not checked against those of {}.", name, base_name)};
}

}  // namespace bqworth
