#include "input/suite/suite_file.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "core/job_kinds.hpp"
#include "core/text.hpp"
#include "input/paths.hpp"
#include "input/sources.hpp"
#include "input/toml/quantities.hpp"

namespace bqworth {
namespace {

// BigQuery stops any query after six hours.
constexpr WallTime longest_timeout = unit::wall_hour * 6;

// The value must be letters, digits and `marks`, and may not start with a mark.
std::string identifier_in(const Setting& setting, std::string_view marks, std::string_view fix) {
  const std::string_view text = trimmed(setting.value());
  const auto allowed = [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           marks.find(letter) != std::string_view::npos;
  };
  if (text.empty() || marks.find(text.front()) != std::string_view::npos ||
      !std::ranges::all_of(text, allowed)) {
    setting.refuse("is not valid", fix);
  }
  return std::string(text);
}

void read_suite_limits(Suite& suite, const Setting& root) {
  if (const Setting* setting = root.find("repetitions"))
    suite.repetitions = whole_number(*setting, 1, Suite::most_repetitions);
  if (const Setting* setting = root.find("timeout")) {
    suite.timeout = exact_quantity(*setting, measure::wall_clock());
    if (suite.timeout < unit::wall_second || suite.timeout > longest_timeout)
      setting->refuse("is out of range", "Give a time from 1 s to 6 h");
  }
  if (const Setting* setting = root.find("max_billed")) {
    suite.max_billed = exact_quantity(*setting, measure::size());
    if (suite.max_billed < least_billed)
      setting->refuse("is less than any query bills", "Give 10 MiB or more");
  }
}

template <class Named>
std::string new_name_in(const Setting& table, const std::vector<Named>& earlier) {
  const Setting& setting = table.required("name", "\"join order\"");
  std::string name(trimmed(setting.value()));
  if (name.empty()) setting.refuse("is empty", "Give its name");
  if (std::ranges::count(earlier, name, &Named::name) > 0)
    setting.refuse("is used twice", fmt::format("Give each {} its own name", table.key));
  return name;
}

std::vector<const Setting*> tables_under(const Setting& parent, std::string_view key,
                                         std::string_view heading) {
  const Setting* list = parent.find(key);
  if (list != nullptr && !list->items().empty()) return list->items();
  throw InputError(parent.origin,
                   fmt::format("{} has no {}", parent.key.empty() ? "the suite" : parent.key, key),
                   fmt::format("Start one with {}; `bqworth init suite` shows how", heading));
}

bool is_checked(const Setting& table, bool fallback) {
  const Setting* check = table.find("check");
  return check != nullptr ? check->flag() : fallback;
}

std::vector<std::string> suite_keys() {
  return {"title",      "project", "location", "repetitions", "timeout",
          "max_billed", "setup",   "teardown", "comparison"};
}

class SuiteReader {
 public:
  explicit SuiteReader(Sources& sources) : sources_(sources) {}

  std::vector<SuiteSql> statements(const Setting* list) {
    std::vector<SuiteSql> result;
    if (list == nullptr) return result;
    for (const Setting* item : list->items()) {
      const bool table = item->kind == Setting::Kind::table;
      if (table) item->allow_only({"sql", "file"}, "a statement");
      result.push_back(table ? sql_under(*item) : nonempty_sql(*item, item->value()));
    }
    return result;
  }

  Suite::Comparison comparison(const Setting& table,
                               const std::vector<Suite::Comparison>& earlier) {
    table.refuse_misplaced(suite_keys());
    table.allow_only({"name", "check", "variant"}, "a comparison");
    Suite::Comparison result{new_name_in(table, earlier), {}};
    for (const Setting* variant : tables_under(table, "variant", "[[comparison.variant]]")) {
      variant->refuse_misplaced(suite_keys());
      variant->allow_only({"name", "sql", "file", "check"}, "a variant");
      result.variants.push_back({new_name_in(*variant, result.variants), sql_under(*variant),
                                 is_checked(*variant, is_checked(table, true))});
    }
    return result;
  }

 private:
  static SuiteSql nonempty_sql(const Setting& setting, std::string text) {
    // A checkout with other line ends is still the same SQL.
    boost::replace_all(text, "\r\n", "\n");
    if (trimmed(text).empty()) setting.refuse("holds no SQL", "Write the query, or remove it");
    return {std::string(trimmed(text)), setting.origin};
  }

  SuiteSql sql_under(const Setting& table) {
    const Setting* file = table.find("file");
    if (file == nullptr) {
      const Setting& sql = table.required("sql", "\"SELECT ...\", or file = \"query.sql\"");
      return nonempty_sql(sql, sql.value());
    }
    if (table.find("sql") != nullptr)
      file->refuse("cannot stand beside sql", "Keep one of the two");
    std::string text = sources_.text(existing_path_named_by(*file, sources_), file->origin);
    if (!simdjson::validate_utf8(text)) file->refuse("is not UTF-8 text", "Save it as UTF-8");
    return nonempty_sql(*file, std::move(text));
  }

  Sources& sources_;
};

}  // namespace

Suite read_suite(const std::string& path, const std::vector<Setting>& options, Sources& sources) {
  Setting root = parse_toml(sources.text(path), path == "-" ? "standard input" : path);
  root.allow_only(suite_keys(), "a suite");
  for (const Setting& option : options) root.put(option);

  Suite suite;
  const Setting* title = root.find("title");
  suite.title = title != nullptr ? title->value() : stem_of(root.origin.source);
  read_suite_limits(suite, root);
  SuiteReader reader(sources);
  suite.set_up = reader.statements(root.find("setup"));
  suite.tear_down = reader.statements(root.find("teardown"));
  for (const Setting* table : tables_under(root, "comparison", "[[comparison]]"))
    suite.comparisons.push_back(reader.comparison(*table, suite.comparisons));

  suite.project = identifier_in(root.required("project", "\"my-project\", or pass --project"),
                                "-.:", "Give the id of the project that pays, like my-project");
  if (const Setting* location = root.find("location"))
    suite.location = identifier_in(*location, "-", "Write it like US or europe-west3");
  return suite;
}

}  // namespace bqworth
