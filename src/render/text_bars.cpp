#include "render/text_bars.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/columns.hpp"
#include "render/ruler.hpp"
#include "render/text_table.hpp"

namespace bqworth {
namespace {

constexpr std::size_t track_width = 41;
constexpr std::size_t widest_bar_label = 30;
constexpr std::array fills{"█", "▒"};

std::size_t column_of(const Ruler& ruler, double value) {
  return static_cast<std::size_t>(std::lround(ruler.place(value) * (track_width - 1)));
}

std::string track(const Bars::Bar& bar, const Ruler& ruler,
                  const std::optional<Marker>& reference) {
  std::vector<const char*> cells(track_width, "·");
  const auto fill = [&](double from, double to, const char* glyph) {
    if (!known(from) || !known(to)) return;
    const auto [first, last] = std::minmax({column_of(ruler, from), column_of(ruler, to)});
    std::fill_n(&cells[first], last - first + 1, glyph);
  };
  for (const auto& [from, to, series] : bar.segments) {
    if (from != to) fill(from, to, fills.at(series % fills.size()));
  }
  if (bar.low < bar.high) fill(bar.low, bar.high, "░");
  if (reference) fill(reference->at, reference->at, "│");
  fill(bar.point, bar.point, "●");
  return fmt::format("{}", fmt::join(cells, ""));
}

// Each label is centred on its tick, and left out if it would touch the one before.
std::string tick_line(const Ruler& ruler, std::size_t indent) {
  std::string line;
  for (const auto& [at, label] : ruler.ticks()) {
    const std::size_t middle = indent + column_of(ruler, at);
    const std::size_t start = middle - std::min(middle, width_of(label) / 2);
    if (!line.empty() && start <= width_of(line)) continue;
    line.append(start - width_of(line), ' ').append(label);
  }
  return line;
}

}  // namespace

std::vector<std::string> bar_lines(const Bars& bars) {
  const Ruler ruler = ruler_of(bars, 5);
  std::size_t width = 0;
  for (const Bars::Bar& bar : bars.bars)
    width = std::clamp(width_of(printable(bar.label)), width, widest_bar_label);
  const std::size_t room = page_width - width - track_width - 4;

  std::vector<std::string> lines;
  for (const Bars::Bar& bar : bars.bars) {
    lines.push_back(fmt::format(
        "{}  {}  {}",
        padded(clipped(printable(bar.label), widest_bar_label), width, Table::Align::left),
        track(bar, ruler, bars.reference), clipped(printable(bar.figure), room)));
  }
  lines.push_back(tick_line(ruler, width + 2));
  std::vector<std::string> key;
  for (const std::string& name : bars.series)
    key.push_back(fmt::format("{} {}", fills.at(key.size() % fills.size()), name));
  const auto has_band = [&](const Bars::Bar& bar) { return bar.low < bar.high; };
  if (std::ranges::any_of(bars.bars, has_band)) key.emplace_back("░ band");
  if (bars.reference) key.push_back("│ " + bars.reference->label);
  if (!key.empty()) lines.push_back(fmt::format("{:{}}{}", "", width + 2, fmt::join(key, "   ")));
  return lines;
}

}  // namespace bqworth
