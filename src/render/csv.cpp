// The report's tidy sheet as RFC 4180 CSV.
#include <cmath>

#include "render/columns.hpp"
#include "render/literals.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe
// comes first.
constexpr std::string_view formula_starts = "=+-@";

void append_csv_text(std::string& out, std::string_view text) {
  const std::string line = printable(text);
  const std::size_t first = line.find_first_not_of(' ');
  const bool quoted = line.find_first_of(",;\"") != std::string::npos;
  if (quoted) out += '"';
  if (first != std::string::npos && formula_starts.find(line[first]) != std::string_view::npos)
    out += '\'';
  for (const char letter : line) out.append(letter == '"' ? 2 : 1, letter);
  if (quoted) out += '"';
}

// The last column of the first row, as CSV has no other place for notes.
std::string basis_cell(const Report& report) {
  std::string text;
  if (const auto gate = gate_finding(report)) text = gate->label + ". ";
  for (const Note& note : report.notes) text.append(note.text).append(" ");
  return text + basis_text(report);
}

}  // namespace

std::string render_csv(const Report& report, const TextStyle& /*style*/) {
  const Sheet& sheet = report.sheets.at(report.tidy_sheet);
  std::string out;
  for (const std::string& key : sheet.keys()) {
    append_csv_text(out, key);
    out += ',';
  }
  out += "basis\n";
  for (const Sheet::Row& row : sheet.rows()) {
    for (const auto& [kind, number, text] : row.entries) {
      if (kind == Entry::Kind::text) append_csv_text(out, text);
      if (std::isfinite(number)) append_exact(out, number);
      out += ',';
    }
    out.append(sheet.keys().size() - row.entries.size(), ',');
    if (&row == &sheet.rows().front()) append_csv_text(out, basis_cell(report));
    out += '\n';
  }
  return out;
}

}  // namespace bqworth
