// What a command found, in a form that every output format can show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/note.hpp"
#include "report/chart.hpp"
#include "report/check.hpp"
#include "report/data.hpp"
#include "report/sheet.hpp"

namespace bqworth {

enum class Tone : std::uint8_t { plain, saving, loss, doubt };

struct Finding {
  std::string label;                 // what it holds for: "on-demand, us"
  std::string headline;              // the sentence to act on
  std::vector<std::string> support;  // further sentences, a line each
  Tone tone = Tone::plain;
};

struct Cell {
  std::string text;
  std::string aside;  // in brackets beside or below it: a band

  Cell(std::string main = "", std::string beside = "")
      : text(std::move(main)), aside(std::move(beside)) {}
  Cell(const char* main) : text(main) {}
};

struct Table {
  enum class Align : std::uint8_t { left, right };
  static constexpr Align right = Align::right;
  struct Column {
    std::string heading;
    Align align = Align::left;
  };

  std::string caption;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  bool explains = false;  // the caption is sentences on how to read it, and no title
};

inline void add_if_filled(std::vector<Table>& tables, Table table) {
  if (!table.rows.empty()) tables.push_back(std::move(table));
}

struct Section {
  std::string heading;
  std::vector<Finding> findings;
  std::vector<Table> tables;
  std::vector<Chart> charts = {};
  std::size_t lead_table = 0;  // the one to show where there is room for only one
};

// What only some formats show. Each takes time to work out, so it is left out unless it is wanted.
struct Extras {
  bool charts = false;  // those for a page
  bool sheets = false;
};

// All texts are plain, and may hold anything that a user's file did.
struct Report {
  std::string command;
  std::string title;
  std::vector<Section> sections;
  std::vector<Table> details;  // for an audit; folded away where the format can
  Notes notes;
  std::vector<std::string> basis;  // sentences on the input, the prices and the draws
  Data data = Data::object();
  std::vector<Check> checks = {};
  // The summary comes first. No formula refers to it, so it may stand below the verdict.
  std::vector<Sheet> sheets = {};
  std::size_t tidy_sheet = 0;  // the one to give where there is room for only one
};

// The gate's verdict, then a sentence for each check. Nothing without a gate.
std::optional<Finding> gate_finding(const Report& report);

}  // namespace bqworth
