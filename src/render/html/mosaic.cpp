// A grid of coloured cells.
#include <fmt/core.h>

#include <algorithm>

#include "render/html/svg.hpp"

namespace bqworth::html {
namespace {

// Calls `add(place, label)` for at most `most` evenly spaced cells.
void for_each_label(const Mosaic::Side& side, std::size_t most, const auto& add) {
  const std::size_t count = side.labels.size();
  const std::size_t stride = std::max<std::size_t>((count + most - 3) / (most - 1), 1);
  for (std::size_t i = 0; i < count; i += stride)
    add((static_cast<double>(i) + 0.5) / static_cast<double>(count), side.labels[i]);
}

std::string kind_class(std::optional<std::size_t> kind) {
  return kind ? series_class(*kind) : "void";
}

// Like cells in a row are one rectangle.
std::string tiles(const Mosaic& mosaic) {
  const std::size_t width = mosaic.across.labels.size();
  const std::size_t height = mosaic.up.labels.size();
  std::string out = fmt::format(
      "<svg class=\"tiles\" viewBox=\"0 0 {} {}\" preserveAspectRatio=\"none\">\n", width, height);
  for (std::size_t row = 0; row < height; ++row) {
    const auto* cells = &mosaic.cells[row * width];
    for (std::size_t first = 0, end = 1; first < width; first = end++) {
      while (end < width && cells[end] == cells[first]) ++end;
      out += fmt::format(R"(<rect class="solid {}" x="{}" y="{}" width="{}" height="1"/>)",
                         kind_class(cells[first]), first, height - 1 - row, end - first);
    }
  }
  return out + "</svg>\n";
}

}  // namespace

std::string drawn(const Mosaic& mosaic, std::string_view title) {
  std::string content = tiles(mosaic);
  std::vector<std::string> labels;
  for_each_label(mosaic.up, 11, [&](double place, const std::string& label) {
    content += label_left(place, label);
    labels.push_back(label);
  });
  for (const auto& [most, style] : {std::pair(6U, "roomy"), {3U, "tight"}}) {
    for_each_label(mosaic.across, most, [&, style = style](double place, const std::string& label) {
      content += label_below(place, label, style);
    });
  }
  std::string key;
  for (std::size_t i = 0; i < mosaic.kinds.size(); ++i)
    key += key_item(mosaic.kinds[i], kind_class(i), false);
  if (std::ranges::count(mosaic.cells, std::optional<std::size_t>()) > 0)
    key += key_item("unknown", kind_class({}), false);
  return fmt::format("{}{}{}{}", key_list(key), axis_title(mosaic.up.title, "up"),
                     plot(title, 300, labels, content), axis_title(mosaic.across.title, "across"));
}

}  // namespace bqworth::html
