// One row of a CSV file or one JSON object, seen through a schema.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/jobs/records/schema.hpp"

namespace bqworth::records {

struct Cell {
  enum class Kind : std::uint8_t { absent, null, text, number, object, list };

  Kind kind = Kind::absent;  // empty text and an empty object are `null`
  std::string_view text;     // trimmed; JSON's true and false are text
  double number = 0;

  bool has_value() const { return kind > Kind::null; }
};

// What a file has shown of how it writes numbers. That decides what "1.234" and "1,234" are.
enum class DecimalMark : std::uint8_t { point, comma, likely_point, unclear };

// What a file has shown of how it writes dates. That decides what "03/02/2026" is.
enum class DateOrder : std::uint8_t { unsettled, day_first, month_first };

// Texts last until the next record is read. Operations throw a Fault on malformed input.
class Record {
 public:
  // Up to three members of one item of a list.
  using Item = std::array<Cell, 3>;
  using ItemNames = std::array<std::string_view, 3>;

  virtual ~Record() = default;

  const Cell& operator[](Slot slot) const { return cells_[slot]; }
  // The slots that are not `absent`.
  std::span<const Slot> filled() const { return {filled_.data(), filled_count_}; }
  // As the file spells it.
  virtual std::string_view name(Slot slot) const = 0;
  std::size_t line() const { return line_; }
  DecimalMark decimal_mark() const { return decimal_mark_; }
  virtual DateOrder date_order() const = 0;

  // Any value as text: a number in its shortest form, an object or a list as JSON.
  std::string_view text(Slot slot) {
    return cells_[slot].kind < Cell::Kind::object ? text(cells_[slot]) : written_out(slot);
  }
  std::string_view text(const Cell& scalar) {
    return scalar.kind == Cell::Kind::number ? written_out(scalar) : scalar.text;
  }
  // The items of a list, which may be JSON or a literal inside text. An object in it gives its
  // members with the plain `names`, a list its first items, and any other item itself. A map gives
  // its keys and values. The result lasts until the next call, and `names` must last as long as the
  // record.
  virtual std::span<const Item> items(Slot slot, const ItemNames& names) = 0;
  // Becomes each object of the list in `slot` in turn.
  virtual void expand(Slot slot, const std::function<void()>& visit) = 0;
  // A hash of all its fields, wanted or not.
  virtual std::uint64_t fingerprint() = 0;
  // The names of all fields, wanted or not, with dotted paths into the records that it holds.
  virtual std::vector<std::string> names() const = 0;

 protected:
  virtual std::string_view written_out(const Cell& number) = 0;
  virtual std::string_view written_out(Slot slot) = 0;

  std::vector<Cell> cells_;
  std::vector<Slot> filled_;  // has room for all
  std::size_t filled_count_ = 0;
  std::size_t line_ = 0;
  DecimalMark decimal_mark_ = DecimalMark::likely_point;
};

}  // namespace bqworth::records
