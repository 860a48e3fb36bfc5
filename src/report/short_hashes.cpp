#include "report/short_hashes.hpp"

#include <algorithm>

#include "core/job_key.hpp"

namespace bqworth {
namespace {

using QueryOwners = decltype(InputAccount::query_owners);

// It has enough digits to tell the query from every other.
std::string short_hash(const QueryOwners& owners, QueryOwners::const_iterator query) {
  const std::string& hash = query->first;
  const auto digits_against = [&](QueryOwners::const_iterator other) {
    return static_cast<std::size_t>(std::ranges::mismatch(hash, other->first).in1 - hash.begin()) +
           1;
  };
  std::size_t digits = short_hash_digits;
  if (query != owners.begin()) digits = std::max(digits, digits_against(std::prev(query)));
  if (std::next(query) != owners.end()) digits = std::max(digits, digits_against(std::next(query)));
  return hash.substr(0, digits) + (query->second.empty() ? "" : " (" + query->second + ")");
}

void shorten_in(std::string& text, const QueryOwners& owners) {
  for (std::size_t at = 0; (at = text.find_first_of(hex_digits, at)) != std::string::npos;) {
    const std::string digits = text.substr(at, text.find_first_not_of(hex_digits, at) - at);
    const auto query = digits.size() > 2 * short_hash_digits ? owners.find(digits) : owners.end();
    const std::string name = query == owners.end() ? digits : short_hash(owners, query);
    text.replace(at, digits.size(), name);
    at += name.size();
  }
}

void shorten_in(Table& table, const QueryOwners& owners) {
  shorten_in(table.caption, owners);
  for (Table::Column& column : table.columns) shorten_in(column.heading, owners);
  for (std::vector<Cell>& row : table.rows) {
    for (Cell& cell : row) {
      shorten_in(cell.text, owners);
      shorten_in(cell.aside, owners);
    }
  }
}

void shorten_in(Chart& chart, const QueryOwners& owners) {
  shorten_in(chart.title, owners);
  shorten_in(chart.caption, owners);
  Bars* const bars = std::get_if<Bars>(&chart.figure);
  if (bars == nullptr) return;
  shorten_in(bars->axis.title, owners);
  if (bars->reference) shorten_in(bars->reference->label, owners);
  for (Bars::Bar& bar : bars->bars) shorten_in(bar.label, owners);
}

}  // namespace

void shorten_hashes(Report& report, const InputAccount& input) {
  const QueryOwners& owners = input.query_owners;
  if (owners.empty()) return;
  shorten_in(report.title, owners);
  for (Section& section : report.sections) {
    shorten_in(section.heading, owners);
    for (Finding& finding : section.findings) {
      shorten_in(finding.headline, owners);
      for (std::string& sentence : finding.support) shorten_in(sentence, owners);
    }
    for (Table& table : section.tables) shorten_in(table, owners);
    for (Chart& chart : section.charts) shorten_in(chart, owners);
  }
  for (Table& table : report.details) shorten_in(table, owners);
  for (Note& note : report.notes) shorten_in(note.text, owners);
  for (Check& check : report.checks) shorten_in(check.message, owners);
}

}  // namespace bqworth
