// One record of any source, read by field instead of by name.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "input/jobs/field_choices.hpp"
#include "input/jobs/records/record.hpp"
#include "input/jobs/records/timestamp.hpp"

namespace bqworth::jobs {

// A value that cannot be read throws a Fault.
class JobRecord {
 public:
  // It can be read until the chooser is used again.
  JobRecord(records::Record& record, FieldChooser& chooser)
      : record_(record), map_(chooser.map()), choices_(chooser.of(record)) {}

  Source source() const { return choices_.source; }
  records::Record& raw() const { return record_; }

  // Whether the record has the field, even as null.
  bool mentions(Field field) const { return choice(field) != FieldChoices::no_choice; }
  bool has(Field field) const { return choice(field) < FieldChoices::without_value; }
  records::Slot slot(Field field) const { return static_cast<records::Slot>(choice(field)); }

  // Each of these gives empty text, false, `unknown` or nothing for a field without a value.
  std::string_view text(Field field) const {
    return has(field) ? record_.text(slot(field)) : std::string_view();
  }
  bool flag(Field field) const { return has(field) && is_true(field); }
  // In bytes or milliseconds.
  double figure(Field field) { return has(field) ? figure(field, record_[slot(field)]) : unknown; }
  std::optional<records::Timestamp> time(Field field) const {
    return has(field) ? time(field, record_[slot(field)]) : std::nullopt;
  }
  std::span<const records::Record::Item> items(Field field,
                                               const records::Record::ItemNames& names) const {
    if (!has(field)) return {};
    return record_.items(slot(field), names);
  }

  // As `figure` and `time`, for a cell within `field`.
  double figure(Field field, const records::Cell& cell);
  std::optional<records::Timestamp> time(Field field, const records::Cell& cell) const;

  // Whether a figure that was read had been rounded by a spreadsheet.
  bool was_rounded() const { return rounded_; }

 private:
  FieldChoices::Choice choice(Field field) const {
    return choices_.by_field[static_cast<std::size_t>(field)];
  }
  bool is_true(Field field) const;
  double processed_without_unit(const records::Cell& cell);
  [[noreturn]] void refuse_unit(Field field) const;
  [[noreturn]] void refuse(Field field, const records::Cell& cell, std::string_view problem,
                           const std::string& fix) const;

  records::Record& record_;
  const FieldMap& map_;
  const FieldChoices& choices_;
  bool rounded_ = false;
};

// Whether `text` is `word` in any letter case. `word` is in capitals.
inline bool is_word(std::string_view text, std::string_view word) {
  return std::equal(text.begin(), text.end(), word.begin(), word.end(), [](char seen, char wanted) {
    return (seen >= 'a' && seen <= 'z' ? seen - 'a' + 'A' : seen) == wanted;
  });
}

}  // namespace bqworth::jobs
