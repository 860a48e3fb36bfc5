#include "input/exports/rows.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/text.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/number.hpp"
#include "input/jobs/records/read_records.hpp"
#include "input/jobs/records/record_parser.hpp"
#include "input/jobs/records/timestamp.hpp"

namespace bqworth {
namespace {

using Decode = std::function<StoreRow(const ExportRow&)>;

class ExportSink final : public records::RecordSink {
 public:
  ExportSink(const ExportRequest& request, const Sources& sources, const Decode& decode)
      : files(sources.list(request.paths)),
        name_(request.export_name),
        kind_(request.kind),
        decode_(decode) {
    for (const std::string_view column : request.texts) schema.add(column);
    for (const std::string_view column : request.figures) schema.mark_as_figure(schema.add(column));
  }

  std::unique_ptr<records::Batch> make_batch(std::size_t file, bool /*first_of_file*/) override {
    return std::make_unique<Rows>(*this, files[file].name());
  }

  bool takes(records::ExportKind kind) const override { return kind == kind_.value_or(kind); }
  void pass_over(std::size_t file, records::ExportKind kind) override {
    passed_over.add(files[file].name(), kind);
  }

  void end_file(std::size_t file, const records::FileEnd& end) override {
    constexpr std::size_t default_cap = 100;
    if (in_file_ == default_cap) {
      account.notes.push_back(
          {"row-cap",
           fmt::format("Rows may be missing from {}. By default bq stops at {} rows. "
                       "Pass --max_rows to bq to get them all.",
                       files[file].name(), default_cap),
           Note::Kind::doubt});
    }
    if (end.may_be_cut_off && in_file_ > 0) {
      account.notes.push_back(
          {"no-final-line-end", fmt::format("The last line of {} has no line end. If it was cut "
                                            "off, its last figure is too small.",
                                            files[file].name())});
    }
    account.rows += std::exchange(in_file_, 0);
  }

  std::vector<InputFile> files;
  records::Schema schema;
  InputAccount account;
  records::PassedOverFiles passed_over;

 private:
  class Rows final : public records::Batch {
   public:
    Rows(ExportSink& sink, std::string file)
        : sink_(sink), columns_(sink.schema), file_(std::move(file)) {}

    void add(records::Record& record) override {
      steps_.push_back(sink_.decode_({record, columns_, file_, sink_.name_}));
    }
    void commit() override {
      for (const StoreRow& step : steps_) step();
      sink_.in_file_ += steps_.size();
    }

   private:
    ExportSink& sink_;
    records::MemberCache columns_;
    std::string file_;
    std::vector<StoreRow> steps_;
  };

  std::string_view name_;
  std::optional<records::ExportKind> kind_;
  const Decode& decode_;
  std::size_t in_file_ = 0;
};

}  // namespace

bool ExportRow::mentions(std::string_view column) const {
  return record_[columns_.find(records::Schema::root, column)].kind != records::Cell::Kind::absent;
}

bool ExportRow::has(std::string_view column) const {
  return records::holds_value(record_[columns_.find(records::Schema::root, column)]);
}

std::string ExportRow::text(std::string_view column) const {
  const std::string_view value = record_.text(columns_.find(records::Schema::root, column));
  if (!records::is_utf8(value)) {
    throw records::Fault(fmt::format("{} is not UTF-8 text", column), "Save the file as CSV UTF-8");
  }
  return std::string(value);
}

const records::Cell& ExportRow::required(std::string_view column) const {
  const records::Cell& cell = record_[columns_.find(records::Schema::root, column)];
  if (cell.has_value()) return cell;
  throw records::Fault(fmt::format("this row has no {}", column),
                       fmt::format("Export it with `bqworth sql {}`", export_name_));
}

void ExportRow::refuse(std::string_view column, std::string_view wanted) const {
  throw records::Fault(
      fmt::format("{} is {}, which is not {}", column, in_quotes(text(column)), wanted),
      "Use the file as it was exported");
}

std::string ExportRow::name(std::string_view column) const {
  required(column);
  return text(column);
}

double ExportRow::figure(std::string_view column) const {
  const records::Cell& cell = required(column);
  if (const std::int64_t digits = records::digits_value(cell.text); digits >= 0)
    return static_cast<double>(digits);
  const std::optional<double> number =
      cell.kind == records::Cell::Kind::number
          ? cell.number
          : records::parse_number(cell.text, record_.decimal_mark(), true);
  if (!number || *number < 0 || *number > 0x1p63) refuse(column, "a count from 0 to 2^63");
  return *number;
}

bool ExportRow::flag(std::string_view column) const {
  const std::string word = lower_case(name(column));
  if (word == "false" || word == "0" || word == "0.0") return false;
  if (word != "true" && word != "1" && word != "1.0") refuse(column, "true or false");
  return true;
}

std::optional<Second> ExportRow::time_if_readable(std::string_view column) const {
  if (!has(column)) return std::nullopt;
  const auto stamp =
      records::parse_timestamp(required(column), record_.decimal_mark(), record_.date_order());
  if (!stamp) return std::nullopt;
  return std::chrono::floor<std::chrono::seconds>(stamp->moment).time_since_epoch().count();
}

Second ExportRow::time(std::string_view column) const {
  required(column);
  const std::optional<Second> moment = time_if_readable(column);
  if (moment) return *moment;
  const std::string written = text(column);
  throw records::Fault(fmt::format("{} is {}, {}", column, in_quotes(written),
                                   records::timestamp_problem(written, record_.date_order())),
                       records::timestamp_fix);
}

InputAccount read_export(const ExportRequest& request, Sources& sources, const Decode& decode) {
  ExportSink sink(request, sources, decode);
  records::read_records(sink.files, sink.schema, sink, sources);
  if (!sink.passed_over.empty()) {
    if (sink.account.rows == 0)
      throw sink.passed_over.nothing_else(request.paths.front(), request.export_name);
    sink.account.notes.push_back(sink.passed_over.remark(request.export_name));
  }
  if (sink.account.rows == 0) {
    throw InputError({request.paths.front()}, "the export holds no rows",
                     "Check its project and region");
  }
  return std::move(sink.account);
}

}  // namespace bqworth
