#include "input/jobs/records/chunker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

#include "core/text.hpp"
#include "input/jobs/records/bq_output.hpp"
#include "input/jobs/records/date_order.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_size = std::size_t{1} << 18;  // stays in a core's own cache
constexpr std::size_t longest_record_mib = 64;
constexpr std::size_t largest_chunk = (longest_record_mib << 20) + 2;  // with its CR LF

void refuse_other_formats(std::string_view head) {
  struct Format {
    std::string_view signature;
    const char* name;
    const char* fix;
  };
  constexpr const char* extract =
      "Export it as JSON or CSV instead: bq extract --destination_format=NEWLINE_DELIMITED_JSON";
  constexpr const char* unpack = "Unpack it first, or pack it with gzip";
  constexpr std::array formats{
      Format{"PAR1", "Parquet", extract},
      Format{"Obj\x01", "Avro", extract},
      Format{"PK\x03\x04", "a workbook or a zip archive",
             "Save the sheet as CSV UTF-8, or unzip it"},
      Format{"\xD0\xCF\x11\xE0", "an Excel workbook", "Save the sheet as CSV UTF-8"},
      Format{"\x28\xB5\x2F\xFD", "packed with zstd", unpack},
      Format{"\xFD\x37zXZ", "packed with xz", unpack},
      Format{"BZh9", "packed with bzip2", unpack},
      Format{"+--", "a table drawn for the terminal", "Run bq with --format=csv or --format=json"},
  };
  for (const Format& format : formats) {
    if (!head.starts_with(format.signature)) continue;
    throw Fault(fmt::format("the file is {}", format.name), format.fix);
  }
  if (head.substr(0, 256).find('\0') != std::string_view::npos) {
    throw Fault("the file is not text, or is UTF-16 without a byte-order mark",
                "Save it as CSV or JSON, in UTF-8");
  }
}

// pandas writes a table as one document, by default a column at a time.
void refuse_pandas_layouts(std::string_view json) {
  static const std::regex layouts(R"(\s*\{\s*"[^"]*"\s*:\s*\{\s*"\d+"\s*:|)"  // columns
                                  R"(\s*\{\s*"\d+"\s*:\s*\{|)"                // index
                                  R"(\s*\{\s*"columns"\s*:\s*\[|)"            // split
                                  R"(\s*\{\s*"schema"\s*:\s*\{\s*"fields"|)"  // table
                                  R"(\s*\[\s*\[\s*["\dnt])");                 // values
  const std::string_view start = json.substr(0, 128);
  if (std::regex_search(start.begin(), start.end(), layouts,
                        std::regex_constants::match_continuous))
    throw Fault("the file is a table in one of pandas' own JSON layouts", save_as_records);
}

bool opens_json(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with('[')) return text.starts_with('{');
  text = trimmed(text.substr(1));  // "[Draft] March" is a title
  return text.empty() || "{[]\""sv.find(text.front()) != std::string_view::npos;
}

// JSON under a stray line is JSON too, so that the error is about that line. In TSV, though, a row
// may well start with a cell of JSON.
bool is_json(std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const std::string_view below = text.substr(first_line.size());
  return text.empty() || opens_json(text) ||
         (opens_json(below) && first_line.find_first_of("\t,;") == std::string_view::npos);
}

}  // namespace

Chunker::Chunker(std::unique_ptr<ByteSource> source, std::string name, const Schema& schema)
    : source_(std::move(source)), name_(std::move(name)), schema_(schema) {}

void Chunker::next(Chunk& chunk) {
  chunk.rows = {};
  chunk.objects.clear();
  chunk.error = nullptr;
  try {
    cut(chunk);
  } catch (const Fault& fault) {
    chunk.error = std::make_exception_ptr(fault.at(here()));
  } catch (const InputError&) {
    chunk.error = std::current_exception();
  }
  chunk.csv = csv();
  if (chunk.error) chunk.last = true;
}

void Chunker::cut(Chunk& chunk) {
  for (;;) {
    const std::size_t size = std::clamp(2 * carried_.size(), chunk_size, largest_chunk);
    std::string_view text = refill(chunk, size);
    if (!csv_ && !json_) text.remove_prefix(recognise(text));
    const std::size_t taken = take_records(text, chunk);
    carried_ = text.substr(taken);
    if (taken > 0 || chunk.last) return;
    if (carried_.size() == largest_chunk) {
      throw Fault(fmt::format("the record that starts here is over {} MiB", longest_record_mib),
                  "Look for a quote or a bracket that is not closed, or export fewer columns");
    }
  }
}

std::string_view Chunker::refill(Chunk& chunk, std::size_t size) {
  if (chunk.capacity < size) {
    chunk.buffer = std::make_unique_for_overwrite<char[]>(size + chunk_padding);
    chunk.capacity = size;
  }
  char* const buffer = chunk.buffer.get();
  std::size_t filled = carried_.copy(buffer, size);
  filled += source_->read({buffer + filled, size - filled});
  std::fill_n(buffer + filled, chunk_padding, ' ');
  chunk.last = filled < size || source_->peek(1).empty();
  if (filled > 0) ends_mid_line_ = buffer[filled - 1] != '\n' && buffer[filled - 1] != '\r';
  return {buffer, filled};
}

// Returns the bytes that come before the first record.
std::size_t Chunker::recognise(std::string_view head) {
  const std::string_view body = after_bq_preamble(head);
  const std::size_t skipped = head.size() - body.size();
  line_ += count_of(head.substr(0, skipped), '\n');
  refuse_other_formats(body);
  refuse_bq_error(body);
  if (is_json(body)) {
    refuse_pandas_layouts(body);
    json_.emplace(line_);
    return skipped;
  }
  // The last row of a full buffer may be cut in the middle of a number.
  const std::size_t whole = head.size() < chunk_size ? body.size() : body.find_last_of("\r\n") + 1;
  csv_ = find_csv_layout(body.substr(0, whole), schema_, here());
  if (csv_->date_order)
    csv_->date_order =
        search_date_order(std::string(body.substr(csv_->header_end)), source_, *csv_);
  line_ += count_of(body.substr(0, csv_->header_end), csv_->dialect.line_end);
  return skipped + csv_->header_end;
}

std::size_t Chunker::take_records(std::string_view text, Chunk& chunk) {
  if (json_) return json_->split(text, chunk.last, chunk.objects);
  const char line_end = csv_->dialect.line_end;
  chunk.rows = chunk.last ? text : text.substr(0, whole_csv_rows(text, line_end));
  chunk.first_line = line_;
  line_ += count_of(chunk.rows, line_end);
  return chunk.rows.size();
}

}  // namespace bqworth::records
