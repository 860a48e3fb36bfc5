// One self-contained web page.
#include <fmt/core.h>

#include <array>

#include "core/embedded.hpp"
#include "render/html/svg.hpp"
#include "render/literals.hpp"
#include "render/render.hpp"

namespace bqworth {

// The build generates this from style.css and script.js, in that order.
std::span<const BuiltinFile> page_files();

namespace {

std::string finding_html(const Finding& finding) {
  constexpr std::array tones{"plain", "saving", "loss", "doubt"};
  std::string support;
  for (const std::string& sentence : finding.support)
    support += fmt::format("<li>{}</li>", xml_text(sentence));
  return fmt::format(
      "<div class=\"finding {}\"><p class=\"label\">{}</p><p class=\"headline\">{}</p>{}</div>\n",
      tones.at(static_cast<std::size_t>(finding.tone)), xml_text(finding.label),
      xml_text(finding.headline), support.empty() ? "" : fmt::format("<ul>{}</ul>", support));
}

std::string table_html(const Table& table) {
  const auto aligned = [&](std::size_t column) {
    return table.columns[column].align == Table::right ? " class=\"figure\"" : "";
  };
  std::string out = "<div class=\"table\">";
  if (!table.caption.empty())
    out += fmt::format("<p class=\"{}\">{}</p>", table.explains ? "axis" : "caption",
                       xml_text(table.caption));
  out += "<div class=\"scroll\"><table>\n<thead><tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    out += fmt::format("<th{}>{}</th>", aligned(i), xml_text(table.columns[i].heading));
  out += "</tr></thead>\n<tbody>\n";
  for (const std::vector<Cell>& row : table.rows) {
    out += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += fmt::format(
          "<td{}>{}{}</td>", aligned(i), xml_text(row[i].text),
          row[i].aside.empty() ? "" : fmt::format(" <small>({})</small>", xml_text(row[i].aside)));
    }
    out += "</tr>\n";
  }
  return out + "</tbody></table></div></div>\n";
}

std::string chart_html(const Chart& chart) {
  if (chart.medium == Chart::Medium::terminal) return "";
  return fmt::format(
      "<figure><figcaption><b>{}</b> <span>{}</span></figcaption>\n{}</figure>\n",
      xml_text(chart.title), xml_text(chart.caption),
      std::visit([&](const auto& figure) { return html::drawn(figure, chart.title); },
                 chart.figure));
}

std::string section_html(const Section& section) {
  std::string out =
      section.heading.empty() ? "" : fmt::format("<h2>{}</h2>\n", xml_text(section.heading));
  for (const Finding& finding : section.findings) out += finding_html(finding);
  std::string other_tables;
  for (std::size_t i = 0; i < section.tables.size(); ++i)
    (i == section.lead_table ? out : other_tables) += table_html(section.tables[i]);
  for (const Chart& chart : section.charts) out += chart_html(chart);
  return fmt::format("<section>\n{}{}</section>\n", out, other_tables);
}

}  // namespace

std::string render_html(const Report& report, const TextStyle& /*style*/) {
  std::string body;
  if (const auto gate = gate_finding(report)) body += finding_html(*gate);
  for (const Section& section : report.sections) body += section_html(section);
  if (!report.notes.empty()) {
    body += "<h2>Assumptions and notes</h2>\n<ul class=\"notes\">\n";
    for (const Note& note : report.notes) body += fmt::format("<li>{}</li>\n", xml_text(note.text));
    body += "</ul>\n";
  }
  if (!report.details.empty()) {
    body += "<details><summary>Details</summary>\n";
    for (const Table& table : report.details) body += table_html(table);
    body += "</details>\n";
  }
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<main>
<h1>{0}</h1>
{2}</main>
<footer>{3}</footer>
<script>
{4}</script>
</body>
</html>
)",
                     xml_text(report.title), page_files()[0].text, body,
                     xml_text(basis_text(report)), page_files()[1].text);
}

}  // namespace bqworth
