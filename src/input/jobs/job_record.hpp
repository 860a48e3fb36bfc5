// One record of any source, read by field instead of by name.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "input/jobs/field_map.hpp"
#include "input/jobs/records/record.hpp"
#include "input/jobs/records/timestamp.hpp"

namespace bqworth::jobs {

// A value that cannot be read throws a Fault.
class JobRecord {
 public:
  JobRecord(records::Record& record, const FieldMap& map);

  Source source() const { return source_; }
  records::Record& raw() const { return record_; }

  // Whether the record has the field, even as null.
  bool mentions(Field field) const { return binding(field) != nullptr; }
  bool has(Field field) const { return valued_[static_cast<std::size_t>(field)]; }
  records::Slot slot(Field field) const { return binding(field)->slot; }

  // Each of these gives empty text, false, `unknown` or nothing for a field without a value.
  std::string_view text(Field field) const {
    return has(field) ? record_.text(slot(field)) : std::string_view();
  }
  bool flag(Field field) const;
  double figure(Field field);  // in bytes or milliseconds
  std::optional<records::Timestamp> time(Field field) const;
  std::span<const records::Record::Item> items(Field field,
                                               const records::Record::ItemNames& names) const;

  // As `figure` and `time`, for a cell within `field`.
  double figure(Field field, const records::Cell& cell);
  std::optional<records::Timestamp> time(Field field, const records::Cell& cell) const;

  // Whether a figure that was read had been rounded by a spreadsheet.
  bool was_rounded() const { return rounded_; }

 private:
  const Binding* binding(Field field) const { return bindings_[static_cast<std::size_t>(field)]; }

  [[noreturn]] void refuse(Field field, const records::Cell& cell, std::string_view problem,
                           const std::string& fix) const;

  records::Record& record_;
  Source source_ = Source::rows;
  std::array<const Binding*, field_count> bindings_{};
  std::array<bool, field_count> valued_{};
  bool rounded_ = false;
};

// Whether `text` is `word` in any letter case. `word` is in capitals.
inline bool is_word(std::string_view text, std::string_view word) {
  return std::equal(text.begin(), text.end(), word.begin(), word.end(), [](char seen, char wanted) {
    return (seen >= 'a' && seen <= 'z' ? seen - 'a' + 'A' : seen) == wanted;
  });
}

}  // namespace bqworth::jobs
