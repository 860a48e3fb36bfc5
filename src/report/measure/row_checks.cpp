#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "report/measure/measure_report.hpp"

namespace bqworth {
namespace {

using CheckedItems = std::vector<const Measurement::Item*>;

Check row_check(const std::string& comparison, const CheckedItems& items) {
  Check check{"--check-results", comparison, Check::Outcome::failed, ""};
  const Measurement::Item* base = nullptr;
  std::vector<std::string> missing;
  std::vector<std::string> differences;
  for (const Measurement::Item* item : items) {
    if (!item->rows) {
      missing.push_back(item->name);
    } else if (base == nullptr) {
      base = item;
    } else if (item->rows->count != base->rows->count) {
      differences.push_back(fmt::format("{} has a row count of {} and {} of {}", item->name,
                                        item->rows->count, base->name, base->rows->count));
    } else if (item->rows != base->rows) {
      differences.push_back(
          fmt::format("{} has as many rows as {}, but other ones", item->name, base->name));
    }
  }
  if (!differences.empty()) {
    check.message = fmt::format("The variants of {} differ: {}.", comparison, listed(differences));
  } else if (!missing.empty() || base == nullptr) {
    check.outcome = Check::Outcome::unjudged;
    check.message =
        fmt::format("In {}, the rows of {} are not checked yet.", comparison, listed(missing));
  } else {
    check.outcome = Check::Outcome::passed;
    check.message = fmt::format("The {} checked variants of {} return the same rows (count: {}).",
                                items.size(), comparison, base->rows->count);
  }
  return check;
}

}  // namespace

std::vector<Check> row_checks(const Measurement& measurement) {
  if (!measurement.checks_rows || !measurement.budget) return {};
  std::vector<Check> checks;
  CheckedItems items;
  for (const Measurement::Item& item : measurement.items) {
    if (item.purpose == Purpose::check && item.wanted > 0) items.push_back(&item);
  }
  for (auto first = items.begin(); first != items.end();) {
    const std::string& comparison = (*first)->comparison;
    const auto last = std::find_if(
        first, items.end(), [&](const auto* item) { return item->comparison != comparison; });
    checks.push_back(row_check(comparison, {first, last}));
    first = last;
  }
  if (checks.empty()) {
    checks.push_back({"--check-results", measurement.title, Check::Outcome::unjudged,
                      "No comparison has two queries whose rows are to be checked."});
  }
  return checks;
}

}  // namespace bqworth
