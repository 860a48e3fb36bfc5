#include <fmt/format.h>

#include <cmath>
#include <iterator>

#include "core/version.hpp"
#include "render/literals.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

class JsonWriter {
 public:
  std::string take() { return std::move(out_); }

  void operator()(std::monostate /*null*/) { out_ += "null"; }
  void operator()(bool flag) { out_ += flag ? "true" : "false"; }

  void operator()(double number) {
    if (!std::isfinite(number)) return (*this)(std::monostate());
    append_exact(out_, number);
  }

  void operator()(const std::string& text) {
    out_ += '"';
    for (const char letter : text) {
      if (letter == '"' || letter == '\\') out_ += '\\';
      if (static_cast<unsigned char>(letter) < 0x20) {
        fmt::format_to(std::back_inserter(out_), "\\u{:04x}", static_cast<int>(letter));
      } else {
        out_ += letter;
      }
    }
    out_ += '"';
  }

  void operator()(const Data::List& items) {
    open('[');
    for (const Data& item : items) {
      next_line();
      std::visit(*this, item.value());
    }
    close(']');
  }

  void operator()(const Data::Object& members) {
    open('{');
    add_members(members);
    close('}');
  }

  void add_members(const Data::Object& members) {
    for (const auto& [key, child] : members) {
      next_line();
      (*this)(key);
      out_ += ": ";
      std::visit(*this, child.value());
    }
  }

  void open(char bracket) {
    out_ += bracket;
    ++depth_;
    empty_ = true;
  }

  void close(char bracket) {
    --depth_;
    if (!empty_) out_.append(1, '\n').append(2 * depth_, ' ');
    out_ += bracket;
    empty_ = false;
  }

 private:
  void next_line() {
    out_.append(empty_ ? "\n" : ",\n").append(2 * depth_, ' ');
    empty_ = false;
  }

  std::string out_;
  std::size_t depth_ = 0;
  bool empty_ = true;  // nothing is written yet inside the open bracket
};

Data gate_data(const std::vector<Check>& checks) {
  Data::List list;
  for (const auto& [group, name, outcome, message, in_findings] : checks) {
    list.push_back(Data::object()
                       .set("condition", group)
                       .set("name", name)
                       .set("outcome", name_of(outcome))
                       .set("message", message));
  }
  return Data::object().set("outcome", name_of(outcome_of(checks))).set("checks", std::move(list));
}

}  // namespace

std::string render_json(const Report& report, const TextStyle& /*style*/) {
  Data::List notes;
  for (const auto& [id, text, kind] : report.notes) {
    notes.push_back(Data::object().set("id", id).set("text", text));
  }
  JsonWriter writer;
  writer.open('{');
  writer.add_members({{"schema", 1}, {"command", report.command}, {"version", version()}});
  writer.add_members(std::get<Data::Object>(report.data.value()));
  if (!report.checks.empty()) writer.add_members({{"gate", gate_data(report.checks)}});
  writer.add_members({{"notes", std::move(notes)}});
  writer.close('}');
  return writer.take() + "\n";
}

}  // namespace bqworth
