// Labels as text are the same in row after row, so each such text is unquoted and parsed once.
#pragma once

#include <simdjson.h>

#include <memory>
#include <string>
#include <vector>

#include "input/jobs/records/csv_split.hpp"
#include "input/jobs/records/record.hpp"
#include "input/jobs/records/text_hash.hpp"

namespace bqworth::records {

struct ItemList {
  Record::ItemNames names;
  std::vector<Record::Item> items;
};

struct KnownText {
  std::string written;
  bool quoted = false;
  std::string unquoted;
  std::string_view value;  // in one of those
  simdjson::dom::document document;
  ItemList list;
  bool is_listed = false;
};

class KnownTexts {
 public:
  static constexpr std::size_t longest = 256;  // in bytes

  explicit KnownTexts(std::size_t slots) : by_slot_(slots) {}

  // It lasts until another text of that slot takes its place.
  KnownText& find(Slot slot, const CsvField& field) {
    std::vector<std::unique_ptr<KnownText>>& known = by_slot_[slot];
    known.resize(texts_a_slot);
    std::unique_ptr<KnownText>& entry = known[text_hash(field.written) % texts_a_slot];
    if (!entry) entry = std::make_unique<KnownText>();
    if (entry->written != field.written || entry->quoted != field.quoted) {
      entry->written = field.written;
      entry->quoted = field.quoted;
      entry->value = CsvField{entry->written, field.quoted}.value(entry->unquoted);
      entry->is_listed = false;
    }
    return *entry;
  }

 private:
  static constexpr std::size_t texts_a_slot = 512;

  std::vector<std::vector<std::unique_ptr<KnownText>>> by_slot_;  // and then by hash
};

}  // namespace bqworth::records
