#include "input/jobs/records/record_parser.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <cmath>

#include "core/text.hpp"
#include "input/jobs/records/chunker.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth::records {
namespace {

// The DOM interface, because it checks the whole record and picks its vector code at run time.
namespace dom = simdjson::dom;
using Kind = Cell::Kind;
using Type = dom::element_type;
using namespace std::string_view_literals;

static_assert(chunk_padding >= simdjson::SIMDJSON_PADDING);
static_assert(deepest_nesting == simdjson::DEFAULT_MAX_DEPTH);

// Objects that stay in place, and are handed out again for the next record.
template <class Thing>
class Pool {
 public:
  Thing& take() {
    if (used_ == things_.size()) things_.push_back(std::make_unique<Thing>());
    return *things_[used_++];
  }
  std::size_t used() const { return used_; }
  void release_from(std::size_t count) { used_ = count; }

 private:
  std::vector<std::unique_ptr<Thing>> things_;
  std::size_t used_ = 0;
};

// The members that an object has had, in order. Records repeat that order, so a name is nearly
// always found by one comparison.
class MemberCache {
 public:
  Slot find(const Schema& schema, Slot parent, std::string_view name) {
    for (std::size_t tried = 0; tried < members_.size(); ++tried) {
      if (next_ >= members_.size()) next_ = 0;
      const Member& member = members_[next_++];
      if (member.name == name) return member.slot;
    }
    const Slot slot = schema.find(parent, name);
    if (members_.size() < most) members_.push_back({std::string(name), slot});
    return slot;
  }

 private:
  struct Member {
    std::string name;
    Slot slot;
  };
  static constexpr std::size_t most = 256;

  std::vector<Member> members_;
  std::size_t next_ = 0;
};

// Cells are written in place: copying one that was just made stalls the processor.
void write_text(std::string_view text, Cell& cell) {
  if (!text.empty() && (text.front() == ' ' || text.back() == ' ')) text = trimmed(text);
  cell.kind = text.empty() ? Kind::null : Kind::text;
  cell.text = text;
}

void add_names(dom::object object, const std::string& prefix, int depth,
               std::vector<std::string>& names) {
  for (const auto [key, value] : object) {
    const std::string name = prefix + std::string(key);
    dom::object inner;
    if (depth > 0 && value.get(inner) == simdjson::SUCCESS) {
      add_names(inner, name + ".", depth - 1, names);
    } else {
      names.push_back(name);
    }
  }
}

std::string json_problem(simdjson::error_code error) {
  switch (error) {
    case simdjson::DEPTH_ERROR:
      return fmt::format("is nested over {} deep", deepest_nesting);
    case simdjson::UTF8_ERROR:
      return "is not UTF-8 text";
    case simdjson::NUMBER_ERROR:
      return "has a number that JSON does not allow";
    case simdjson::UNCLOSED_STRING:
    case simdjson::UNESCAPED_CHARS:
    case simdjson::STRING_ERROR:
      return "has a string that is not closed or not escaped as JSON needs";
    default:
      return "is not valid JSON";
  }
}

class Parser final : public RecordParser {
 public:
  explicit Parser(const Schema& schema)
      : schema_(schema), places_(schema.size()), members_(schema.size()) {
    cells_.resize(schema.size());
  }

  void load_json(std::string_view object, std::size_t line) override {
    start(line, nullptr);
    if (const auto error = parser_.parse(object.data(), object.size(), false).get(object_)) {
      throw Fault("the record that starts here " + json_problem(error),
                  "Correct it, or export the file again");
    }
    fill(object_, Schema::root);
  }

  void load_csv(std::span<const CsvField> row, const CsvLayout& layout, std::size_t line) override {
    start(line, &layout);
    for (const auto [index, slot] : layout.columns) {
      const CsvField& field = row[index];
      const std::string_view text = field.is_plain() ? field.written : field.value(texts_.take());
      set(slot, layout.header[index], [&](Cell& cell) { write_text(text, cell); });
    }
  }

  std::string_view name(Slot slot) const override { return places_[slot].name; }
  std::size_t line() const override { return line_; }
  DecimalMark decimal_mark() const override {
    return csv_ != nullptr ? csv_->decimal_mark : DecimalMark::likely_point;
  }

  std::string_view written_out(const Cell& number) override {
    return texts_.take() = fmt::format("{}", number.number);
  }
  std::string_view written_out(Slot slot) override { return as_json(places_[slot].element); }

  std::span<const Item> items(Slot slot, const ItemNames& names) override {
    if (!cells_[slot].has_value()) return {};
    if (slot == items_of_ && names == item_names_) return items_;  // as for one label after another
    items_of_ = Schema::root;
    items_.clear();
    const dom::element whole = cells_[slot].kind >= Kind::object ? places_[slot].element
                                                                 : embedded(name(slot), text(slot));
    if (dom::object map; whole.get(map) == simdjson::SUCCESS) {
      for (const auto [key, value] : map) {
        write_text(key, items_.emplace_back()[0]);
        write(value, items_.back()[1]);
      }
    } else if (dom::array list; whole.get(list) == simdjson::SUCCESS) {
      for (const dom::element element : list) add_item(element, names);
    }
    items_of_ = slot;
    item_names_ = names;
    return items_;
  }

  void expand(Slot slot, const std::function<void()>& visit) override {
    const dom::array list = places_[slot].element.get_array().value_unsafe();
    const std::string list_name(name(slot));
    const std::size_t texts = texts_.used();
    const std::size_t documents = documents_.used();
    std::size_t count = 0;
    for (const dom::element element : list) {
      ++count;
      try {
        if (element.get(object_) != simdjson::SUCCESS) {
          throw Fault("it is not a JSON object", "Correct it, or export the file again");
        }
        clear(texts, documents);
        fill(object_, Schema::root);
        visit();
      } catch (const Fault& fault) {
        throw Fault(fmt::format("in item {} of {}, {}", count, in_quotes(list_name), fault.what()),
                    fault.fix());
      }
    }
  }

  std::vector<std::string> names() const override {
    if (csv_ != nullptr) return csv_->header;
    std::vector<std::string> names;
    add_names(object_, "", 2, names);
    return names;
  }

 private:
  struct Place {
    std::string_view name;
    dom::element element;  // of an object or a list
  };

  void start(std::size_t line, const CsvLayout* csv) {
    line_ = line;
    csv_ = csv;
    clear(0, 0);
  }

  void clear(std::size_t texts_kept, std::size_t documents_kept) {
    for (const Slot slot : filled_) cells_[slot] = {};
    filled_.clear();
    items_of_ = Schema::root;
    texts_.release_from(texts_kept);
    documents_.release_from(documents_kept);
  }

  // `cell` must be blank.
  void write(dom::element value, Cell& cell) {
    const Type type = value.type();
    if (type == Type::STRING) {
      write_text(value.get_string().value_unsafe(), cell);
    } else if (type == Type::NULL_VALUE) {
      cell.kind = Kind::null;
    } else if (type == Type::BOOL) {
      write_text(value.get_bool().value_unsafe() ? "true"sv : "false"sv, cell);
    } else if (type == Type::ARRAY) {
      cell.kind = Kind::list;
    } else if (type == Type::OBJECT) {
      cell.kind = value.get_object().value_unsafe().size() == 0 ? Kind::null : Kind::object;
    } else if (const double number = value.get_double().value_unsafe();
               type == Type::DOUBLE || std::abs(number) < 0x1p53) {
      cell.kind = Kind::number;
      cell.number = number;
    } else {
      write_text(as_json(value), cell);  // a double would change this integer, which may be an id
    }
  }

  std::string_view as_json(dom::element value) { return texts_.take() = simdjson::minify(value); }

  void fill(dom::object object, Slot parent) {
    MemberCache& members = members_[parent];
    // Not a range-based loop, which copies each member that it has just made.
    for (auto member = object.begin(), end = object.end(); member != end; ++member) {
      const Slot slot = members.find(schema_, parent, member.key());
      if (slot == Schema::root) continue;
      set(slot, member.key(), [&](Cell& cell) {
        write(member.value(), cell);
        if (cell.kind >= Kind::object) places_[slot].element = member.value();
      });
    }
  }

  template <class Write>
  void set(Slot slot, std::string_view name, Write write_to) {
    Cell& cell = cells_[slot];
    if (cell.kind == Kind::absent) {
      filled_.push_back(slot);
      write_to(cell);
    } else {
      Cell again;
      write_to(again);
      if (!replaces(again, cell, name)) return;
      cell = again;
    }
    places_[slot].name = name;
    if (schema_[slot].has_members && cell.has_value()) descend(slot);
  }

  // For a field that one record has twice.
  static bool replaces(const Cell& again, const Cell& held, std::string_view name) {
    if (again.has_value() && held.has_value() &&
        (held.text != again.text || held.number != again.number)) {
      throw Fault(fmt::format("the record has {} twice, with different values", in_quotes(name)),
                  "Remove one of them");
    }
    return again.has_value();
  }

  void descend(Slot slot) {
    Cell& cell = cells_[slot];
    dom::element& element = places_[slot].element;
    if (cell.text.starts_with('{')) {
      element = embedded(name(slot), cell.text);
      cell = {};
      write(element, cell);
    }
    if (cell.kind == Kind::object) fill(element.get_object().value_unsafe(), slot);
  }

  // JSON inside a string or a CSV cell. It may be wrapped in an object under the column's name.
  dom::element embedded(std::string_view name, std::string_view text) {
    dom::element value;
    if (const auto error = documents_.take().parse(text.data(), text.size(), true).get(value)) {
      throw Fault(fmt::format("{} is {}, which {}", name, in_quotes(text), json_problem(error)),
                  fmt::format("Export it as TO_JSON_STRING({})", name));
    }
    dom::object wrapper;
    if (value.get(wrapper) != simdjson::SUCCESS || wrapper.size() != 1) return value;
    const auto [key, inner] = *wrapper.begin();
    return key == name && !inner.is_string() ? inner : value;
  }

  void add_item(dom::element element, const ItemNames& names) {
    Item& item = items_.emplace_back();
    if (dom::array list; element.get(list) == simdjson::SUCCESS) {
      std::size_t place = 0;
      for (auto part = list.begin(); part != list.end() && place < item.size(); ++part)
        write(*part, item[place++]);
      return;
    }
    dom::object object;
    if (element.get(object) != simdjson::SUCCESS) {
      write(element, item[0]);
      return;
    }
    for (auto member = object.begin(), end = object.end(); member != end; ++member) {
      const std::string_view key = member.key();
      for (std::size_t place = 0; place < names.size() && !names[place].empty(); ++place) {
        if (key == names[place] || spells(key, names[place])) {
          write(member.value(), item[place] = {});
          break;
        }
      }
    }
  }

  const Schema& schema_;
  std::vector<Place> places_;
  std::vector<MemberCache> members_;
  dom::parser parser_;
  dom::object object_;
  const CsvLayout* csv_ = nullptr;
  std::size_t line_ = 0;
  Pool<std::string> texts_;
  Pool<dom::parser> documents_;
  std::vector<Item> items_;
  Slot items_of_ = Schema::root;
  ItemNames item_names_;
};

}  // namespace

std::unique_ptr<RecordParser> RecordParser::make(const Schema& schema) {
  return std::make_unique<Parser>(schema);
}

bool is_utf8(std::string_view text) {
  unsigned bits = 0;
  for (const char letter : text) bits |= static_cast<unsigned char>(letter);
  return bits < 0x80 || simdjson::validate_utf8(text.data(), text.size());
}

}  // namespace bqworth::records
