#include "input/jobs/field_choices.hpp"

#include <algorithm>

#include "input/jobs/records/number.hpp"

namespace bqworth::jobs {
namespace {

[[gnu::noinline]] void choose_fields(const records::Record& record, const FieldMap& map,
                                     FieldChoices& choices) {
  using Choice = FieldChoices::Choice;
  Source source = Source::rows;
  for (const records::Slot slot : record.filled()) {
    // dbt's empty adapter response marks its source too.
    const Source marked = map.marked[slot];
    if (marked > source && (marked == Source::dbt || holds_value(record[slot]))) source = marked;
  }
  choices.source = source;
  choices.by_field.fill(FieldChoices::no_choice);
  for (const records::Slot slot : record.filled()) {
    const Choice place = slot | (holds_value(record[slot]) ? 0 : FieldChoices::without_value);
    for (const auto [field, rank] : map.bindings[static_cast<std::size_t>(source)][slot]) {
      Choice& held = choices.by_field[static_cast<std::size_t>(field)];
      held = std::min(held, place | Choice{rank} << 32);
    }
  }
}

}  // namespace

const FieldChoices& FieldChooser::of(const records::Record& record) {
  std::uint64_t shape = 0;
  for (const records::Slot slot : record.filled())
    shape += map_.shape_terms[slot][holds_value(record[slot]) ? 1 : 0];
  const std::size_t place = shape >> (64 - place_bits);
  if (shapes_[place] != (shape | 1)) {
    shapes_[place] = shape | 1;
    choose_fields(record, map_, choices_[place]);
  }
  return choices_[place];
}

}  // namespace bqworth::jobs
