#include <fmt/core.h>

#include <algorithm>

#include "cli/common_options.hpp"
#include "core/text.hpp"
#include "input/exports/queries.hpp"

namespace bqworth {
namespace {

constexpr std::size_t days_kept = 180;  // by the views

// Text that goes into SQL and a command line may hold only what such a name can.
void require_plain(const Setting& setting, std::string_view name, std::string_view punctuation,
                   std::string_view example) {
  const auto plain = [&](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
           punctuation.find(letter) != std::string_view::npos;
  };
  if (!name.empty() && std::ranges::all_of(name, plain)) return;
  setting.refuse("is not such a name", fmt::format("Write it like {}", example));
}

// In the order of Export.
std::vector<std::string> export_names() {
  return {"jobs", "timeline", "storage", "reservations", "summary"};
}

Export export_named(const Arguments& arguments, std::string& name) {
  const std::vector<std::string> names = export_names();
  std::vector<std::string> given = arguments.operands();
  if (arguments.has("summary")) {
    std::erase_if(given,
                  [](const std::string& word) { return word == "jobs" || word == "timeline"; });
    add_once(given, "summary");
  }
  if (given.size() != 1) {
    throw InputError({}, "sql takes one export", fmt::format("Name {}", listed(names, "or")));
  }
  name = given.front();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError({}, fmt::format("there is no export {}", in_quotes(name)),
                     suggestion(name, names));
  }
  return static_cast<Export>(found - names.begin());
}

void refuse_misfits(const Arguments& arguments, const ExportQuery& query) {
  const auto refuse_if = [&](bool wrong, const char* option, const char* problem) {
    if (wrong && arguments.has(option)) {
      throw InputError({fmt::format("--{}", option)}, problem, "Leave it out");
    }
  };
  refuse_if(query.what == Export::storage, "days", "storage is exported as it is now");
  refuse_if(query.what != Export::summary, "by", "only a summary is grouped as it is exported");
  refuse_if(query.what != Export::jobs, "query-text", "only the export of jobs has query text");
  refuse_if(query.organisation, "query-text", "an organisation's view has no query text");
  refuse_if(query.what == Export::reservations && query.organisation, "scope",
            "reservations are exported from their administration project");
  refuse_if(query.organisation && query.by && query.by->kind == JobKey::Kind::label, "by",
            "an organisation's timeline has no labels");
}

Command::Result perform_sql(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  std::string name;
  ExportQuery query;
  query.what = export_named(arguments, name);
  query.region = default_location;
  query.days = whole_number(arguments, "days", 1, days_kept, 30);
  query.query_text = arguments.has("query-text");
  if (const auto region = arguments.setting("region")) {
    query.region = location_named(region->text);
    require_plain(*region, query.region, "-", "europe-west3");
  }
  if (const auto project = arguments.setting("project")) {
    query.project = project->text;
    require_plain(*project, query.project, "-.:", "my-project");
  }
  if (const auto scope = arguments.setting("scope")) {
    query.organisation = scope->choice({"project", "organisation", "organization"}) > 0;
  }
  if (const auto by = arguments.setting("by")) {
    const JobKey key = JobKey::parse(by->text, by->origin);
    if (key.kind == JobKey::Kind::label) {
      require_plain(*by, key.name, "-_", "label:team");
    } else if (key.name != "user_email" && key.name != "priority") {
      by->refuse("cannot be added to a summary",
                 "Use user_email, priority or label:NAME; project_id and reservation_id are there");
    }
    query.by = key;
  }
  refuse_misfits(arguments, query);
  return arguments.has("bare") ? sql_of(query) : command_of(query, name + ".csv");
}

}  // namespace

Command sql_command() {
  return {"sql",
          "EXPORT",
          "Print the command that exports a history, or table sizes.",
          "EXPORT is jobs, timeline, storage or reservations. It prints a bq command for a POSIX "
          "shell, which writes EXPORT.csv; nothing is run. "
          "`bill` and `plan` read jobs, a timeline or a summary, `storage` reads storage, and "
          "`bill --actual` reads reservations.",
          {"bqworth sql jobs --region eu --days 60 | sh",
           "bqworth sql --summary --scope organisation --by user_email"},
          {{"Options",
            {{"summary", "", "have BigQuery reduce the history to totals and slot time per second"},
             {"by", "KEY", "keep user_email, priority or label:NAME in a summary"},
             {"region", "REGION", "the location whose jobs or tables to export (default: us)"},
             {"days", "N", "how far back, up to 180 (default: 30)"},
             {"project", "ID", "the project to run in and export (default: bq's own)"},
             {"scope",
              "SCOPE",
              "project or organisation (default: project)",
              OptionSpec::Count::once,
              {"project", "organisation"}},
             {"query-text", "", "export the text of each query too"},
             {"bare", "", "print the query alone, for the console"}}}},
          perform_sql,
          export_names()};
}

}  // namespace bqworth
