#include "input/jobs/records/date_order.hpp"

#include <deque>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/spreadsheet_time.hpp"

namespace bqworth::records {
namespace {

class ReadAhead final : public ByteSource {
 public:
  explicit ReadAhead(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  // Empty at the end.
  std::string_view further_block() {
    std::string block(std::size_t{1} << 18, '\0');
    block.resize(source_->read(block));
    return block.empty() ? std::string_view() : blocks_.emplace_back(std::move(block));
  }

 private:
  std::size_t fetch(std::span<char> space) override {
    if (blocks_.empty()) return source_->read(space);
    const std::size_t count = blocks_.front().copy(space.data(), space.size());
    if (blocks_.front().erase(0, count).empty()) blocks_.pop_front();
    return count;
  }

  std::unique_ptr<ByteSource> source_;
  std::deque<std::string> blocks_;
};

// Nothing after a malformed row, which is reported when the rows are read in earnest.
std::optional<DateOrder> order_in_rows(std::string_view rows, const CsvLayout& layout) {
  CsvSplitter splitter(rows, layout.dialect);
  try {
    for (std::vector<CsvField> row; !splitter.done();) {
      splitter.next_row(row);
      for (const CsvLayout::Column& column : layout.columns) {
        if (column.index >= row.size()) break;
        const auto shown = order_shown_by(trimmed(row[column.index].written));
        if (shown && shown != DateOrder::unsettled) return shown;
      }
    }
  } catch (const Fault&) {
    return std::nullopt;
  }
  return DateOrder::unsettled;
}

}  // namespace

DateOrder search_date_order(std::string text, std::unique_ptr<ByteSource>& source,
                            const CsvLayout& layout) {
  constexpr std::size_t longest_row = std::size_t{64} << 20;
  auto owner = std::make_unique<ReadAhead>(std::move(source));
  ReadAhead& ahead = *owner;
  source = std::move(owner);
  for (;;) {
    const std::string_view block = ahead.further_block();
    text += block;
    const std::size_t whole =
        block.empty() ? text.size() : whole_csv_rows(text, layout.dialect.line_end);
    const auto order = order_in_rows(std::string_view(text).substr(0, whole), layout);
    if (order != DateOrder::unsettled || block.empty() || text.size() > longest_row)
      return order.value_or(DateOrder::unsettled);
    text.erase(0, whole);
  }
}

}  // namespace bqworth::records
