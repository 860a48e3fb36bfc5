#include <fmt/format.h>

#include "core/version.hpp"
#include "render/columns.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

// The colon of "https://" or ":smile:".
bool opens_link_or_emoji(std::string_view line, std::size_t at) {
  if (line[at] != ':') return false;
  const std::size_t end = line.find_first_of(": ", at + 1);
  return line.substr(at).starts_with("://") || (end != std::string_view::npos && line[end] == ':');
}

// Keeps text as text: no emphasis, link, HTML, table cell, formula, emoji or mention comes of it.
std::string escaped(std::string_view text) {
  constexpr std::string_view markup = "\\`*_[]|$~#!";
  const std::string line = printable(text);
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    const bool before_word = i + 1 < line.size() && line[i + 1] != ' ';
    if (letter == '<' || letter == '>' || letter == '&') {
      out += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
    } else if (before_word && (letter == '@' || opens_link_or_emoji(line, i))) {
      out.append(1, letter).append("<!---->");
    } else {
      const bool starts_list = i == 0 && (letter == '-' || letter == '+') && !before_word;
      if (starts_list || markup.find(letter) != std::string_view::npos) out += '\\';
      out += letter;
    }
  }
  return out;
}

void write_table(std::string& out, const Table& table) {
  if (!table.caption.empty()) out += fmt::format("**{}**\n\n", escaped(table.caption));
  std::string rule;
  for (const auto& [heading, align] : table.columns) {
    out += fmt::format("| {} ", escaped(heading));
    rule += align == Table::Align::right ? "|--:" : "|---";
  }
  out += fmt::format("|\n{}|\n", rule);
  for (const std::vector<Cell>& row : table.rows) {
    for (const auto& [text, aside] : row) {
      out += aside.empty() ? fmt::format("| {} ", escaped(text))
                           : fmt::format("| {} ({}) ", escaped(text), escaped(aside));
    }
    out += "|\n";
  }
  out += '\n';
}

}  // namespace

std::string render_markdown(const Report& report, const TextStyle& /*style*/) {
  std::string out = fmt::format("## {}\n\n", escaped(report.title));
  for (const Section& section : report.sections) {
    if (!section.heading.empty()) out += fmt::format("### {}\n\n", escaped(section.heading));
    for (const auto& [label, headline, support, tone] : section.findings) {
      out += fmt::format("**{}:** {}", escaped(label), escaped(headline));
      for (const std::string& sentence : support) out.append(" ").append(escaped(sentence));
      out += "\n\n";
    }
    for (const Table& table : section.tables) write_table(out, table);
  }
  for (const Note& note : report.notes) out += fmt::format("- {}\n", escaped(note.text));
  if (!report.notes.empty()) out += '\n';
  if (!report.details.empty()) {
    out += "<details><summary>Details</summary>\n\n";
    for (const Table& table : report.details) write_table(out, table);
    out += "</details>\n\n";
  }
  out += "<sub>";
  for (const std::string& sentence : report.basis) out += escaped(sentence) + " ";
  return out + fmt::format("bqworth {}.</sub>\n", version());
}

}  // namespace bqworth
