#include "input/jobs/dbt_nodes.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <array>

namespace bqworth::jobs {

bool ran_queries(const JobRecord& node) {
  constexpr std::array<std::string_view, 3> kinds{"model.", "snapshot.", "test."};
  constexpr std::array<std::string_view, 5> statuses{"success", "partial success", "pass", "warn",
                                                     "fail"};
  const std::string_view id = node.text(Field::node_id);
  return std::ranges::any_of(kinds, [&](std::string_view kind) { return id.starts_with(kind); }) &&
         std::ranges::count(statuses, node.text(Field::node_status)) > 0;
}

void correct_dbt_figures(const JobRecord& node, Job& job) {
  const std::string_view code = node.text(Field::statement_type);
  if (code == "skip") {  // a materialized view that needed no change
    job.billed = Bytes(0);
    job.slot_time = SlotTime(0);
    job.bytes_basis = BytesBasis::given;
    return;
  }
  if (job.billed != Bytes(0) || code == "CREATE VIEW" || job.outcome == Outcome::cache_hit) return;
  // With copy_partitions, the job that dbt reports is the DROP of the temporary table. It has no
  // code. Fusion writes zero bytes processed, and nothing else, when it has no statistics.
  const bool closing_statement = code.empty() && !(job.slot_time > SlotTime(0));
  const bool no_statistics = !node.has(Field::billed) && !node.has(Field::slot_ms);
  if (!closing_statement && !no_statistics) return;
  job.billed = Bytes(unknown);
  job.slot_time = SlotTime(unknown);
  job.bytes_basis = BytesBasis::missing;
}

std::string_view node_in_comment(std::string_view sql) {
  constexpr auto none = std::string_view::npos;
  constexpr std::string_view member = "\"node_id\"";
  sql = sql.substr(0, sql.find_last_not_of("; \t\r\n") + 1);
  sql.remove_prefix(std::min(sql.find_first_not_of(" \t\r\n"), sql.size()));
  const std::string_view first = sql.starts_with("/*") ? sql.substr(0, sql.find("*/")) : "";
  const std::string_view last =
      sql.ends_with("*/") ? sql.substr(std::min(sql.rfind("/*"), sql.size())) : "";
  for (const std::string_view comment : {first, last}) {
    const std::size_t at = comment.find(member);
    if (at == none) continue;
    const std::size_t open = comment.find_first_not_of(": \t\r\n", at + member.size());
    if (open == none || comment[open] != '"') continue;
    const std::size_t close = comment.find('"', open + 1);
    if (close != none) return comment.substr(open + 1, close - open - 1);
  }
  return {};
}

DbtArguments arguments_of(const JobRecord& run) {
  DbtArguments arguments;
  if (!run.has(Field::dbt_arguments)) return arguments;
  const std::string json(run.text(Field::dbt_arguments));
  simdjson::dom::parser parser;
  simdjson::dom::object members;
  if (parser.parse(json).get(members) != simdjson::SUCCESS) return arguments;
  for (const auto [name, value] : members) {
    const std::string text = value.is_string() ? std::string(value.get_string().value_unsafe())
                                               : simdjson::minify(value);
    if (text != "null" && text != "false") arguments.emplace(name, text);
  }
  return arguments;
}

std::optional<Note> doubt_about_run(const DbtArguments& arguments, std::string_view file) {
  const bool empty = arguments.contains("empty");
  if (!empty && !arguments.contains("sample")) return std::nullopt;
  return Note{"partial-data",
              fmt::format("dbt ran with {0} for {1}, so its figures are not what the models cost. "
                          "Build them without {0}.",
                          empty ? "--empty" : "--sample", file),
              Note::Kind::doubt};
}

}  // namespace bqworth::jobs
