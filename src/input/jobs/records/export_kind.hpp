// Tells the exports apart, so that one folder can hold them all.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/note.hpp"

namespace bqworth::records {

enum class ExportKind : std::uint8_t { jobs, timeline, storage, reservations };

// As `bqworth sql` takes it.
std::string_view export_name(ExportKind kind);

// From a header, or from the names in a file's first record.
std::optional<ExportKind> kind_with_columns(const std::vector<std::string>& columns);
// For an export that is empty or failed: the kind that `bqworth sql` saves under this file's name.
std::optional<ExportKind> kind_saved_as(const std::string& path);

// The files of a folder that are for other commands.
class PassedOverFiles {
 public:
  void add(const std::string& file, ExportKind kind);
  bool empty() const { return files_.empty(); }
  // `wanted` is what the reader was after, such as "jobs".
  Note remark(std::string_view wanted) const;
  InputError nothing_else(const std::string& folder, std::string_view wanted) const;

 private:
  std::vector<std::string> files_;  // each with its kind
};

}  // namespace bqworth::records
