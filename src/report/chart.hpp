// Charts as figures and words. How they are drawn is for each format to say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/units.hpp"

namespace bqworth {

struct Axis {
  // A clock axis counts seconds since 1970 in UTC, and names its own ticks.
  enum class Scale : std::uint8_t { linear, logarithmic, clock };

  std::string title;  // with the unit
  std::function<std::string(double)> label = nullptr;
  Scale scale = Scale::linear;
  double unit = 1;  // ticks are round numbers of this
};

// A value on an axis that the reader should see.
struct Marker {
  double at = unknown;
  std::string label;
  double low = unknown;  // its band, if it has one
  double high = unknown;
};

struct Curves {
  struct Point {
    double x = 0;
    double y = unknown;
    double low = unknown;
    double high = unknown;
  };
  // Steps and areas hold each point's value up to the next point.
  enum class Shape : std::uint8_t { line, steps, area };
  struct Series {
    std::string name;
    std::vector<Point> points;
    Shape shape = Shape::line;
  };
  // What a slider shows at one value of x.
  struct Stop {
    double x = 0;
    std::string label;
    std::string verdict;
    std::vector<std::string> figures;  // by series
  };

  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Marker> markers = {};  // on x
  std::vector<Stop> stops = {};
  std::size_t first_stop = 0;
};

struct Bars {
  struct Segment {
    double from = 0;
    double to = 0;  // either end may be infinite
    std::size_t series = 0;
  };
  struct Bar {
    std::string label;
    std::string figure;
    std::vector<Segment> segments = {};
    double point = unknown;
    double low = unknown;  // a band
    double high = unknown;
  };

  Axis axis;
  std::vector<std::string> series;  // empty when there is one
  std::vector<Bar> bars = {};
  std::optional<Marker> reference = std::nullopt;
};

// A grid in which each cell is one of a few things.
struct Mosaic {
  struct Side {
    std::string title;
    std::vector<std::string> labels;
  };

  Side across;
  Side up;
  std::vector<std::string> kinds;
  std::vector<std::optional<std::size_t>> cells;  // row by row from the bottom; nothing if unknown
};

struct Chart {
  // A terminal shows only bars, and some of them only with the details.
  enum class Medium : std::uint8_t { page, page_and_details, terminal };

  std::string title;
  std::string caption;  // how to read it
  std::variant<Curves, Bars, Mosaic> figure;
  Medium medium = Medium::page;
};

}  // namespace bqworth
