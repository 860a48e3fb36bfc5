// Reads a flat export other than jobs, in every container and spelling that job files may have.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/calendar.hpp"
#include "core/input_account.hpp"
#include "input/jobs/records/export_kind.hpp"
#include "input/jobs/records/member_cache.hpp"
#include "input/jobs/records/record.hpp"
#include "input/sources.hpp"

namespace bqworth {

// Columns are named as the export names them. What cannot be read throws a Fault.
class ExportRow {
 public:
  ExportRow(records::Record& record, records::MemberCache& columns, const std::string& file,
            std::string_view export_name)
      : record_(record), columns_(columns), file_(file), export_name_(export_name) {}

  Origin origin() const { return {file_, record_.line()}; }
  bool mentions(std::string_view column) const;  // even without a value
  bool has(std::string_view column) const;
  std::string text(std::string_view column) const;  // empty without a value

  std::optional<Second> time_if_readable(std::string_view column) const;

  // Each of these throws if the column has no value.
  std::string name(std::string_view column) const;
  double figure(std::string_view column) const;
  bool flag(std::string_view column) const;
  Second time(std::string_view column) const;

 private:
  const records::Cell& required(std::string_view column) const;
  [[noreturn]] void refuse(std::string_view column, std::string_view wanted) const;

  records::Record& record_;
  records::MemberCache& columns_;
  const std::string& file_;
  std::string_view export_name_;
};

struct ExportRequest {
  std::string_view export_name;  // as `bqworth sql` takes it
  std::vector<std::string_view> texts;
  std::vector<std::string_view> figures;
  std::vector<std::string> paths;
  std::optional<records::ExportKind> kind = {};  // in a folder, the other kinds are passed over
};

// `decode` runs on all cores, and returns a function that stores its row. Those functions are
// called one at a time, in the order of the rows.
// Input without a row is an InputError.
using StoreRow = std::function<void()>;
InputAccount read_export(const ExportRequest& request, Sources& sources,
                         const std::function<StoreRow(const ExportRow&)>& decode);

}  // namespace bqworth
