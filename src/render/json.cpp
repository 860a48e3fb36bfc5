#include <nlohmann/json.hpp>

#include "core/version.hpp"
#include "render/render.hpp"

namespace bqworth {
namespace {

std::string json_text(const Data& data) {
  return data.json().dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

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
  for (const auto& [id, text, kind, fix] : report.notes) {
    notes.push_back(Data::object().set("id", id).set("text", text));
  }
  Data before = Data::object();
  before.set("schema", 1).set("command", report.command).set("version", version());
  Data after = Data::object();
  if (!report.checks.empty()) after.set("gate", gate_data(report.checks));
  after.set("notes", std::move(notes));

  // The three objects are joined as text, so that the results, which can be large, are not copied.
  constexpr std::string_view closing = "\n}";
  const auto left_open = [&](std::string text) {
    return std::move(text.replace(text.size() - closing.size(), closing.size(), ","));
  };
  std::string text = left_open(json_text(before));
  if (!report.data.json().empty())
    text = std::move(left_open(json_text(report.data)).replace(0, 1, text));
  text.append(json_text(after), 1).append("\n");
  return text;
}

}  // namespace bqworth
