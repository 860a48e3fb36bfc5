#include <fmt/format.h>

#include <algorithm>

#include "render/columns.hpp"
#include "render/render.hpp"
#include "render/text_bars.hpp"
#include "render/text_table.hpp"

namespace bqworth {
namespace {

constexpr std::size_t widest_label = 30;

// ANSI select-graphic-rendition codes.
constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";
constexpr std::array<std::string_view, 4> tone_colours{"1", "1;32", "1;31", "1;33"};

class Page {
 public:
  explicit Page(bool colour) : colour_(colour) {}

  std::string take() { return std::move(out_); }
  void gap() { out_ += '\n'; }

  void paragraph(std::string_view text, std::string_view style = "", std::string_view bullet = "") {
    std::string lead(bullet);
    for (const std::string& line : wrapped(printable(text), page_width - bullet.size())) {
      out_.append(lead).append(styled(line, style)).append("\n");
      lead.assign(bullet.size(), ' ');
    }
  }

  void findings(const std::vector<Finding>& findings) {
    std::size_t width = 0;
    for (const Finding& finding : findings) {
      width = std::max(width, std::min(width_of(printable(finding.label)), widest_label));
    }
    for (const auto& [label, headline, support, tone] : findings) {
      const std::vector<std::string> labels = wrapped(printable(label), width);
      std::vector<std::string> lines = wrapped(printable(headline), page_width - width - 3);
      for (const std::string& sentence : support) {
        const std::vector<std::string> more = wrapped(printable(sentence), page_width - width - 3);
        lines.insert(lines.end(), more.begin(), more.end());
      }
      for (std::size_t i = 0; i < std::max(labels.size(), lines.size()); ++i) {
        const std::string name = i < labels.size() ? labels[i] : "";
        out_ += styled(name, tone_colours.at(static_cast<std::size_t>(tone)));
        if (i < lines.size()) out_.append(width + 3 - width_of(name), ' ').append(lines[i]);
        out_ += '\n';
      }
    }
    if (!findings.empty()) gap();
  }

  void table(const Table& table) {
    if (!table.caption.empty()) paragraph(table.caption, bold);
    const TableLines lines = table_lines(table);
    for (const std::string& line : lines.heading) out_.append(styled(line, faint)).append("\n");
    for (const std::string& line : lines.body) out_.append(line).append("\n");
    gap();
  }

  void chart(const Chart& chart) {
    paragraph(chart.title, bold);
    for (const std::string& line : bar_lines(std::get<Bars>(chart.figure)))
      out_.append(line).append("\n");
    gap();
  }

 private:
  std::string styled(const std::string& text, std::string_view style) const {
    if (!colour_ || style.empty() || text.empty()) return text;
    return fmt::format("\x1b[{}m{}\x1b[0m", style, text);
  }

  bool colour_;
  std::string out_;
};

}  // namespace

std::string render_text(const Report& report, const TextStyle& style) {
  Page page(style.colour);
  page.paragraph(report.title, bold);
  page.gap();
  if (const auto gate = gate_finding(report)) page.findings({*gate});
  for (const Section& section : report.sections) {
    if (!section.heading.empty()) page.paragraph(section.heading, bold);
    page.findings(section.findings);
    for (const Table& table : section.tables) page.table(table);
    for (const Chart& chart : section.charts) {
      const bool detail = style.details && chart.medium == Chart::Medium::page_and_details;
      if (detail || chart.medium == Chart::Medium::terminal) page.chart(chart);
    }
  }
  if (style.details) {
    for (const Table& table : report.details) page.table(table);
  }
  for (const Note& note : report.notes) page.paragraph(note.text, "", "- ");
  if (!report.notes.empty()) page.gap();
  const bool more = !style.details && !report.details.empty();
  page.paragraph(basis_text(report) + (more ? " More with --details." : ""), faint);
  return page.take();
}

}  // namespace bqworth
