// A comment on a pull request: the verdict, one small table, and the rest folded.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "render/columns.hpp"
#include "render/markdown_text.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

// GitHub takes 65,536 characters. The rest is for the closing lines, and for a script's marker.
constexpr std::size_t most_bytes = 64'000;
constexpr std::size_t most_bytes_of_notes = 16'000;
constexpr std::size_t longest_name = 200;
constexpr std::size_t longest_sentence = 1'500;
constexpr std::size_t most_rows_in_view = 24;
constexpr std::size_t most_sentences = 12;

// Escapes and characters without width take bytes, so a text may have to be clipped further.
std::string kept_short(std::string_view text, std::size_t width) {
  std::string shown = markdown_text(clipped(text, width));
  while (shown.size() > 2 * width + longest_name && width > 1)
    shown = markdown_text(clipped(text, width /= 2));
  return shown;
}

std::string name_text(std::string_view text) { return kept_short(text, longest_name); }
std::string prose(std::string_view text) { return kept_short(text, longest_sentence); }

std::string finding_text(const Finding& finding, std::string_view sign = "") {
  std::string text =
      fmt::format("{}**{}:** {}", sign, name_text(finding.label), prose(finding.headline));
  const std::size_t count = std::min(finding.support.size(), most_sentences);
  for (std::size_t i = 0; i < count; ++i) text.append(" ").append(prose(finding.support[i]));
  if (count < finding.support.size())
    text += fmt::format(" ({} left out.)", counted(finding.support.size() - count, "sentence"));
  return text + "\n\n";
}

std::string heading_lines(const Table& table) {
  std::string text = table.caption.empty() ? "" : fmt::format("**{}**\n\n", prose(table.caption));
  std::string rule;
  for (const auto& [heading, align] : table.columns) {
    text += fmt::format("| {} ", name_text(heading));
    rule += align == Table::Align::right ? "|--:" : "|---";
  }
  return fmt::format("{}|\n{}|\n", text, rule);
}

std::string row_line(const std::vector<Cell>& row) {
  std::string line;
  for (const auto& [text, aside] : row) {
    line += aside.empty() ? fmt::format("| {} ", prose(text))
                          : fmt::format("| {} ({}) ", prose(text), name_text(aside));
  }
  return line + "|\n";
}

// Adds parts while a comment has room, so call it with the most important first. It counts the
// parts that it leaves out.
class Comment {
 public:
  explicit Comment(std::size_t used) : used_(used) {}

  void add_notes(std::string& out, const Notes& notes) {
    for (const Note& note : notes) {
      const bool room = out.size() < most_bytes_of_notes;
      if (!room || !add(out, fmt::format("- {}\n", prose(note.text)))) ++notes_left_;
    }
    if (!out.empty()) out += '\n';
  }

  void add_verdicts(std::string& out, const Section& section) {
    std::string text =
        section.heading.empty() ? "" : fmt::format("### {}\n\n", name_text(section.heading));
    if (!full_) {
      for (const Finding& finding : section.findings) text += finding_text(finding);
    }
    if (!add(out, text)) verdicts_left_ += section.findings.size();
  }

  // Adds the table's heading, and its rows from `first` up to `end`.
  void add_rows(std::string& out, const Table& table, std::size_t first, std::size_t end) {
    std::size_t row = first;
    for (; row < end && !full_; ++row) {
      if (!add(out, (row == first ? heading_lines(table) : "") + row_line(table.rows[row]))) break;
    }
    rows_left_ += end - row;
    if (row > first) out += '\n';
    used_ += row > first ? 1 : 0;
  }

  bool add(std::string& out, const std::string& text) {
    full_ = full_ || used_ + text.size() > most_bytes;
    if (full_) return false;
    used_ += text.size();
    out += text;
    return true;
  }

  std::string left_out() const {
    std::vector<std::string> parts;
    if (verdicts_left_ > 0) parts.push_back(counted(verdicts_left_, "verdict"));
    if (notes_left_ > 0) parts.push_back(counted(notes_left_, "note"));
    if (rows_left_ > 0) parts.push_back(counted(rows_left_, "table row"));
    if (parts.empty()) return "";
    return fmt::format("**Left out to fit a comment:** {}. The HTML and JSON reports have all.\n\n",
                       listed(parts));
  }

 private:
  std::size_t used_;
  bool full_ = false;
  std::size_t verdicts_left_ = 0;
  std::size_t notes_left_ = 0;
  std::size_t rows_left_ = 0;
};

std::size_t rows_in_view(const Section& section, const Table& table) {
  return &table == &section.tables[section.lead_table]
             ? std::min(table.rows.size(), most_rows_in_view)
             : 0;
}

}  // namespace

std::string render_markdown(const Report& report, const TextStyle& /*style*/) {
  std::string out = fmt::format("## {}\n\n", name_text(report.title));
  if (const auto gate = gate_finding(report)) {
    constexpr std::array signs{"✅ ", "❌ ", "⚠️ "};
    out += finding_text(*gate, signs.at(static_cast<std::size_t>(outcome_of(report.checks))));
  }
  const std::string footer = fmt::format("<sub>{}</sub>\n", kept_short(basis_text(report), 4'000));
  Comment comment(out.size() + footer.size());
  std::string notes;
  comment.add_notes(notes, report.notes);

  // Every verdict has its place before any table does.
  std::vector<std::string> sections(report.sections.size());
  for (std::size_t i = 0; i < sections.size(); ++i)
    comment.add_verdicts(sections[i], report.sections[i]);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Section& section = report.sections[i];
    for (const Table& table : section.tables)
      comment.add_rows(sections[i], table, 0, rows_in_view(section, table));
    out += sections[i];
  }
  std::string folded;
  for (const Section& section : report.sections) {
    if (!section.heading.empty() && section.tables.size() > 1)
      comment.add(folded, fmt::format("#### {}\n\n", name_text(section.heading)));
    for (const Table& table : section.tables) {
      const std::size_t first = rows_in_view(section, table);
      if (first > 0 && first < table.rows.size()) comment.add(folded, "The table goes on:\n\n");
      comment.add_rows(folded, table, first, table.rows.size());
    }
  }
  for (const Table& table : report.details) comment.add_rows(folded, table, 0, table.rows.size());

  out += notes;
  if (!folded.empty())
    out += fmt::format("<details><summary>Details</summary>\n\n{}</details>\n\n", folded);
  return out + comment.left_out() + footer;
}

}  // namespace bqworth
