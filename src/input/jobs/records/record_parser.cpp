#include "input/jobs/records/record_parser.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "input/jobs/records/chunker.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/known_texts.hpp"
#include "input/jobs/records/literals.hpp"
#include "input/jobs/records/member_cache.hpp"
#include "input/jobs/records/pool.hpp"
#include "input/jobs/records/text_hash.hpp"

namespace bqworth::records {
namespace {

// The DOM interface, because it checks the whole record and picks its vector code at run time.
namespace dom = simdjson::dom;
using Kind = Cell::Kind;
using Type = dom::element_type;
using namespace std::string_view_literals;

static_assert(chunk_padding >= simdjson::SIMDJSON_PADDING);
static_assert(deepest_nesting == simdjson::DEFAULT_MAX_DEPTH);

// Cells are written in place: copying one that was just made stalls the processor.
void write_text(std::string_view text, Cell& cell) {
  if (!text.empty() && (text.front() == ' ' || text.back() == ' ')) text = trimmed(text);
  cell.kind = text.empty() ? Kind::null : Kind::text;
  cell.text = text;
}

// Names are literals, so those in another place are taken to differ.
bool same_names(const Record::ItemNames& a, const Record::ItemNames& b) {
  return std::ranges::equal(a, b, [](auto one, auto other) {
    return one.data() == other.data() && one.size() == other.size();
  });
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
    case simdjson::MEMALLOC:
      throw std::bad_alloc();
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
      : places_(schema.size()), known_texts_(schema.size()), members_(schema) {
    cells_.resize(schema.size());
    filled_.resize(schema.size());
    for (Slot slot = 0; slot < schema.size(); ++slot)
      places_[slot].has_members = schema[slot].has_members;
  }

  void load_json(std::string_view object, std::size_t line) override {
    start(line, nullptr);
    if (const auto error = parser_.parse(object.data(), object.size(), false).get(object_)) {
      throw Fault("the record that starts here " + json_problem(error),
                  "Correct it, or export the file again");
    }
    fill(object_, Schema::root);
  }

  [[gnu::flatten]] void load_csv(std::span<const CsvField> row, const CsvLayout& layout,
                                 std::size_t line) override {
    start(line, &layout);
    row_ = row;
    for (const auto [index, slot] : layout.columns) {
      const CsvField& field = row[index];
      const std::string_view text = field.is_plain() ? field.written : value_of(field, slot);
      set(slot, layout.header[index], [&](Cell& cell) { write_text(text, cell); });
    }
  }

  std::string_view name(Slot slot) const override { return places_[slot].name; }

  DateOrder date_order() const override {
    return csv_ != nullptr ? csv_->date_order.value_or(DateOrder::unsettled) : DateOrder::unsettled;
  }

  std::string_view written_out(const Cell& number) override {
    return texts_.take() = fmt::format("{}", number.number);
  }
  std::string_view written_out(Slot slot) override { return as_json(places_[slot].element); }

  std::span<const Item> items(Slot slot, const ItemNames& names) override {
    if (!cells_[slot].has_value()) return {};
    const bool in_text = cells_[slot].kind < Kind::object;
    if (in_text && text(slot).size() <= KnownTexts::longest) {
      return items_in_text(slot, text(slot), names).items;
    }
    // One label after another is looked for in the same list.
    if (slot != items_of_ || !same_names(names, items_.names)) {
      items_of_ = Schema::root;
      list_items(
          in_text ? embedded(name(slot), text(slot), documents_.take()) : places_[slot].element,
          names, items_);
      items_of_ = slot;
    }
    return items_.items;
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

  std::uint64_t fingerprint() override {
    if (csv_ == nullptr) return text_hash(simdjson::minify(object_));
    std::string& all = texts_.take() = "";
    // pandas numbers the rows of each file anew, in a first column without a name.
    const bool numbered = csv_->header.front().empty() && all_digits(row_.front().written);
    for (const CsvField& field : row_.subspan(numbered ? 1 : 0))
      all.append(trimmed(field.written)).push_back('\0');
    return text_hash(all);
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
    dom::element element;        // of an object or a list
    KnownText* known = nullptr;  // the last that was looked up
    bool has_members = false;
  };

  void start(std::size_t line, const CsvLayout* csv) {
    line_ = line;
    csv_ = csv;
    decimal_mark_ = csv != nullptr ? csv->decimal_mark : DecimalMark::likely_point;
    clear(0, 0);
  }

  void clear(std::size_t texts_kept, std::size_t documents_kept) {
    for (const Slot slot : filled()) cells_[slot] = {};
    filled_count_ = 0;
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

  [[gnu::noinline]] std::string_view as_json(dom::element value) {
    return texts_.take() = simdjson::minify(value);
  }

  [[gnu::flatten]] void fill(dom::object object, Slot parent) {
    // Not a range-based loop, which copies each member that it has just made.
    for (auto member = object.begin(), end = object.end(); member != end; ++member) {
      const std::string_view key = member.key();
      const Slot slot = members_.find(parent, key);
      if (slot == Schema::root) continue;
      set(slot, key, [&](Cell& cell) {
        write(member.value(), cell);
        if (cell.kind >= Kind::object) places_[slot].element = member.value();
      });
    }
  }

  template <class Write>
  void set(Slot slot, std::string_view name, Write write_to) {
    Cell& cell = cells_[slot];
    if (cell.kind == Kind::absent) {
      filled_[filled_count_++] = slot;
      write_to(cell);
    } else {
      Cell again;
      write_to(again);
      if (!replaces(again, cell, name)) return;
      cell = again;
    }
    places_[slot].name = name;
    if (places_[slot].has_members && cell.has_value()) descend(slot);
  }

  // For a field that one record has twice.
  [[gnu::noinline]] static bool replaces(const Cell& again, const Cell& held,
                                         std::string_view name) {
    if (again.has_value() && held.has_value() &&
        (held.text != again.text || held.number != again.number)) {
      throw Fault(fmt::format("the record has {} twice, with different values", in_quotes(name)),
                  "Remove one of them");
    }
    return again.has_value();
  }

  [[gnu::noinline]] void descend(Slot slot) {
    Cell& cell = cells_[slot];
    dom::element& element = places_[slot].element;
    if (cell.text.starts_with('{')) {
      element = embedded(name(slot), cell.text, documents_.take());
      cell = {};
      write(element, cell);
    }
    if (cell.kind == Kind::object) fill(element.get_object().value_unsafe(), slot);
  }

  // JSON or a literal inside a string or a CSV cell. It may be wrapped in an object under the
  // column's name.
  dom::element embedded(std::string_view name, std::string_view text, dom::document& document) {
    dom::element value;
    const auto parse = [&](std::string_view json) {
      return inner_parser_.parse_into_document(document, json.data(), json.size(), true).get(value);
    };
    if (const auto error = parse(text); error && parse(literal_as_json(text).value_or(""))) {
      throw Fault(fmt::format("{} is {}, which {}", name, in_quotes(text), json_problem(error)),
                  fmt::format("Export it as TO_JSON_STRING({})", name));
    }
    dom::object wrapper;
    if (value.get(wrapper) != simdjson::SUCCESS || wrapper.size() != 1) return value;
    const auto [key, inner] = *wrapper.begin();
    return key == name && !inner.is_string() ? inner : value;
  }

  [[gnu::flatten]] void list_items(dom::element whole, const ItemNames& names, ItemList& out) {
    out.names = names;
    out.items.clear();
    if (dom::object map; whole.get(map) == simdjson::SUCCESS) {
      for (const auto [key, value] : map) {
        write_text(key, out.items.emplace_back()[0]);
        write(value, out.items.back()[1]);
      }
    } else if (dom::array list; whole.get(list) == simdjson::SUCCESS) {
      for (const dom::element element : list) write_item(element, names, out.items.emplace_back());
    }
  }

  KnownText& known_text(Slot slot, const CsvField& field) {
    return *(places_[slot].known = &known_texts_.find(slot, field));
  }

  [[gnu::noinline]] std::string_view value_of(const CsvField& field, Slot slot) {
    const bool list = field.written.starts_with('[') && field.written.size() <= KnownTexts::longest;
    return list ? known_text(slot, field).value : field.value(texts_.take());
  }

  const ItemList& items_in_text(Slot slot, std::string_view json, const ItemNames& names) {
    KnownText* known = places_[slot].known;
    if (known == nullptr || known->value.data() != json.data()) known = &known_text(slot, {json});
    if (!known->is_listed || !same_names(known->list.names, names)) {
      const std::size_t texts = texts_.used();
      known->is_listed = false;
      list_items(embedded(name(slot), json, known->document), names, known->list);
      known->is_listed = texts_.used() == texts;  // else an item ends with this record
    }
    return known->list;
  }

  void write_item(dom::element element, const ItemNames& names, Item& item) {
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
      const auto* wanted = std::find(names.begin(), names.end(), key);
      if (wanted == names.end()) {
        wanted = std::ranges::find_if(names, [&](auto plain) { return spells(key, plain); });
      }
      if (wanted == names.end() || wanted->empty()) continue;
      write(member.value(), item[static_cast<std::size_t>(wanted - names.begin())] = {});
    }
  }

  std::vector<Place> places_;
  KnownTexts known_texts_;
  MemberCache members_;
  dom::parser parser_;
  dom::parser inner_parser_;
  dom::object object_;
  const CsvLayout* csv_ = nullptr;
  std::span<const CsvField> row_;
  Pool<std::string> texts_;
  Pool<dom::document> documents_;
  ItemList items_;
  Slot items_of_ = Schema::root;
};

}  // namespace

std::unique_ptr<RecordParser> RecordParser::make(const Schema& schema) {
  return std::make_unique<Parser>(schema);
}

bool is_utf8(std::string_view text) {
  const auto ascii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
  return std::all_of(text.begin(), text.end(), ascii) ||
         simdjson::validate_utf8(text.data(), text.size());
}

}  // namespace bqworth::records
