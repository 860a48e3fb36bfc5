// A workbook: the verdict above the summary, the other sheets, and the notes.
#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"
#include "render/columns.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

constexpr std::size_t most_sheet_rows = 1'000'000;  // a sheet has 1,048,576
constexpr std::size_t longest_cell = 8'000;         // a cell holds 32,767 bytes
constexpr double paragraph_width = 110;             // in characters
constexpr lxw_color_t input_blue = 0x0000FF;        // as financial models mark inputs
constexpr std::time_t made_at = 315'532'800;        // 1980, so that reruns are identical

enum class Look : std::uint8_t {
  plain,
  input,
  total,
  heading,
  number_heading,
  title,
  paragraph,
  verdict,
  unknown_figure
};

// "net_saving_low" is "Net saving low".
std::string heading_of(std::string key) {
  std::ranges::replace(key, '_', ' ');
  key.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(key.front())));
  return key;
}

// With three significant digits at least, so that no small amount reads as zero.
std::string number_format(const Entry& entry, const std::string& money_prefix) {
  using enum Entry::Kind;
  if (entry.kind == share) return "0.0%";
  const double size = std::abs(entry.number);
  const int needed = size > 1e-12 ? 2 - static_cast<int>(std::floor(std::log10(size))) : 0;
  const bool whole = entry.kind == count || (entry.kind == number && size == std::floor(size));
  const int decimals = whole ? 0 : std::max(needed, 2);
  const std::string digits = fmt::format("#,##0{}{}{}", whole ? "" : ".",
                                         std::string(static_cast<std::size_t>(decimals), '0'),
                                         entry.kind == price ? "###" : "");
  const bool amount = entry.kind == money || entry.kind == price;
  return amount ? fmt::format("\"{0}\"{1};-\"{0}\"{1}", money_prefix, digits) : digits;
}

std::vector<double> column_widths(const Sheet& sheet) {
  std::vector<double> widths(sheet.keys().size(), 14);
  for (const Sheet::Row& row : sheet.rows()) {
    for (std::size_t i = 0; i < row.entries.size(); ++i) {
      const auto& [kind, number, text] = row.entries[i];
      const double length = kind == Entry::Kind::text ? static_cast<double>(text.size()) + 2
                            : std::abs(number) >= 1   ? std::log10(std::abs(number)) * 4 / 3 + 8
                                                      : 0;
      if (std::isfinite(length)) widths[i] = std::clamp(length, widths[i], 48.0);
    }
  }
  return widths;
}

class Workbook {
 public:
  Workbook(const std::string& path, const Report& report) {
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    book_ = workbook_new_opt(path.c_str(), &options);
    if (book_ == nullptr) throw std::bad_alloc();
    std::string title = clipped(printable(report.title), 200);
    lxw_doc_properties properties{};
    properties.title = title.data();
    properties.created = made_at;
    require(workbook_set_properties(book_, &properties));
  }
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;
  ~Workbook() {
    if (book_ != nullptr) workbook_close(book_);
  }

  void close() { require(workbook_close(std::exchange(book_, nullptr))); }

  void start_page(const std::string& name, const std::vector<double>& widths) {
    page_ = workbook_add_worksheet(book_, name.c_str());
    if (page_ == nullptr) require(LXW_ERROR_CREATING_TMPFILE);
    row_ = 0;
    last_of_paragraph_ = 0;
    width_ = 0;
    worksheet_set_landscape(page_);
    worksheet_fit_to_pages(page_, widths.size() <= 20 ? 1 : 0, 0);
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const auto column = static_cast<lxw_col_t>(i);
      worksheet_set_column(page_, column, column, widths[i], nullptr);
      if (width_ >= paragraph_width) continue;
      width_ += widths[i];
      last_of_paragraph_ = column;
    }
  }

  void paragraph(std::string_view text, Look look) {
    const std::string line = clipped(printable(text), longest_cell);
    const double lines = std::ceil(static_cast<double>(width_of(line)) *
                                   (look == Look::title ? 1.5 : 1.05) / width_);
    worksheet_set_row(page_, row_, std::clamp(lines, 1.0, 26.0) * (look == Look::title ? 22 : 15),
                      nullptr);
    if (last_of_paragraph_ > 0)
      require(worksheet_merge_range(page_, row_, 0, row_, last_of_paragraph_, "", format(look)));
    require(worksheet_write_string(page_, row_++, 0, line.c_str(), format(look)));
  }

  void finding(const Finding& finding) {
    paragraph(fmt::format("{}: {}", finding.label, finding.headline), Look::verdict);
    for (const std::string& sentence : finding.support) paragraph(sentence, Look::paragraph);
    ++row_;
  }

  void table(const Sheet& sheet) {
    if (row_ == 0) worksheet_freeze_panes(page_, 1, 0);
    worksheet_set_row(page_, row_, 45, nullptr);
    for (std::size_t column = 0; column < sheet.keys().size(); ++column) {
      const bool numbers = std::ranges::any_of(sheet.rows(), [&](const Sheet::Row& row) {
        return column < row.entries.size() && row.entries[column].kind > Entry::Kind::text;
      });
      text(column, heading_of(sheet.keys()[column]),
           numbers ? Look::number_heading : Look::heading);
    }
    ++row_;
    const std::string own_name = fmt::format("'{}'!", sheet.name());
    for (const Sheet::Row& row : sheet.rows()) {
      for (std::size_t column = 0; column < row.entries.size(); ++column)
        entry(column, row, own_name);
      ++row_;
    }
  }

 private:
  static void require(lxw_error error) {
    if (error == LXW_NO_ERROR) return;
    if (error == LXW_ERROR_MEMORY_MALLOC_FAILED) throw std::bad_alloc();
    throw InputError({}, fmt::format("the workbook cannot be written: {}", lxw_strerror(error)),
                     "Check the free space in the folder for temporary files");
  }

  void text(std::size_t column, std::string_view content, Look look) {
    require(worksheet_write_string(page_, row_, static_cast<lxw_col_t>(column),
                                   clipped(printable(content), longest_cell).c_str(),
                                   format(look)));
  }

  void entry(std::size_t column, const Sheet::Row& row, const std::string& own_name) {
    const Entry& entry = row.entries[column];
    if (entry.kind == Entry::Kind::blank) return;
    const Look look = row.total ? Look::total : Look::plain;
    if (entry.kind == Entry::Kind::text) return text(column, entry.text, look);
    if (!std::isfinite(entry.number))
      return text(column, known(entry.number) ? "never" : "unknown", Look::unknown_figure);
    const auto at = static_cast<lxw_col_t>(column);
    const bool input = entry.text.empty() && entry.kind >= Entry::Kind::price;
    lxw_format* shown = format(input ? Look::input : look, number_format(entry, row.money_prefix));
    if (entry.text.empty())
      return require(worksheet_write_number(page_, row_, at, entry.number, shown));
    std::string formula = entry.text;
    for (std::size_t own = 0; (own = formula.find(own_name, own)) != std::string::npos;)
      formula.erase(own, own_name.size());
    require(worksheet_write_formula_num(page_, row_, at, formula.c_str(), shown, entry.number));
  }

  lxw_format* format(Look look, const std::string& numbers = "") {
    lxw_format*& made = formats_[{look, numbers}];
    if (made != nullptr) return made;
    made = workbook_add_format(book_);
    const bool heading = look == Look::heading || look == Look::number_heading;
    const bool flowing = look == Look::title || look == Look::paragraph || look == Look::verdict;
    if (!numbers.empty()) format_set_num_format(made, numbers.c_str());
    if (heading || look == Look::total || look == Look::title || look == Look::verdict)
      format_set_bold(made);
    if (heading || flowing) format_set_text_wrap(made);
    if (flowing) format_set_align(made, LXW_ALIGN_VERTICAL_TOP);
    if (heading) format_set_bottom(made, LXW_BORDER_THIN);
    if (look == Look::number_heading || look == Look::unknown_figure)
      format_set_align(made, LXW_ALIGN_RIGHT);
    if (look == Look::heading || ((look == Look::plain || look == Look::total) && numbers.empty()))
      format_set_indent(made, 1);
    if (look == Look::input) format_set_font_color(made, input_blue);
    if (look == Look::title) format_set_font_size(made, 16);
    return made;
  }

  lxw_workbook* book_;
  lxw_worksheet* page_ = nullptr;
  lxw_row_t row_ = 0;
  lxw_col_t last_of_paragraph_ = 0;
  double width_ = 0;  // of a paragraph
  std::map<std::pair<Look, std::string>, lxw_format*> formats_;
};

void write_workbook(const std::string& path, const Report& report) {
  constexpr std::size_t most_verdicts_on_top = 12;
  Workbook book(path, report);
  std::vector<Finding> findings;
  if (const auto gate = gate_finding(report)) findings.push_back(*gate);
  for (const Section& section : report.sections) {
    for (Finding finding : section.findings) {
      if (!section.heading.empty()) finding.label.insert(0, section.heading + ", ");
      findings.push_back(std::move(finding));
    }
  }
  const std::size_t on_top = std::min(findings.size(), most_verdicts_on_top);
  for (const Sheet& sheet : report.sheets) {
    const bool summary = &sheet == &report.sheets.front();
    if (sheet.size() == 0 && !summary) continue;
    book.start_page(sheet.name(), column_widths(sheet));
    if (summary) {
      book.paragraph(report.title, Look::title);
      for (std::size_t i = 0; i < on_top; ++i) book.finding(findings[i]);
    }
    book.table(sheet);
  }
  book.start_page("Notes", {paragraph_width});
  book.paragraph(
      "Blue cells are inputs, and the formulas follow them. Bands, chances, break-evens and "
      "verdicts come from the simulation, and do not.",
      Look::verdict);
  for (const Note& note : report.notes) book.paragraph(note.text, Look::paragraph);
  book.paragraph(basis_text(report), Look::paragraph);
  for (std::size_t i = on_top; i < findings.size(); ++i) book.finding(findings[i]);
  book.close();
}

}  // namespace

std::string render_xlsx(const Report& report, const TextStyle& /*style*/) {
  for (const Sheet& sheet : report.sheets) {
    if (sheet.size() <= most_sheet_rows) continue;
    throw InputError({},
                     fmt::format("the sheet {} would have over {}", in_quotes(sheet.name()),
                                 counted(most_sheet_rows, "row")),
                     "Write CSV or JSON instead");
  }
  // libxlsxwriter 1.1.4 writes only to a path. This file has no name, so nothing is left behind.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file) throw InputError({}, "no temporary file can be made", "Check the folder /tmp");
  const std::string path = fmt::format("/dev/fd/{}", fileno(file.get()));
  write_workbook(path, report);
  std::ifstream bytes(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(bytes), {}};
}

}  // namespace bqworth
