#include "bigquery/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bigquery/names.hpp"

namespace bqworth::bigquery {
namespace {

Step step_for(StepName name, const std::string& sql, const Origin& origin) {
  name.sql_hash = digest_of(sql);
  const SqlShape shape = shape_of(sql);
  if (shape.statements == 0) throw InputError(origin, "this SQL is all comment", "Write the query");
  return {name, name.id(), std::make_shared<const StepSql>(StepSql{sql, origin, shape})};
}

Steps statement_steps(Purpose purpose, const std::vector<SuiteSql>& statements) {
  Steps steps;
  for (const auto& [text, origin] : statements)
    steps.push_back(step_for({purpose, "", "", steps.size() + 1, "", ""}, text, origin));
  return steps;
}

std::string hash_of_all(const Steps& steps) {
  std::string hashes;
  for (const Step& step : steps) hashes += step.name.sql_hash;
  return steps.empty() ? "" : digest_of(hashes);
}

struct FirstPass {
  Steps runs;
  Steps checks;
};

FirstPass first_pass_of(const Suite::Comparison& comparison, const std::string& setup_hash,
                        std::vector<std::string>& unchecked) {
  FirstPass pass;
  for (const auto& [variant, sql, checked] : comparison.variants) {
    pass.runs.push_back(step_for({Purpose::run, comparison.name, variant, 1, "", setup_hash},
                                 sql.text, sql.origin));
    if (!checked) continue;
    if (const std::optional<std::string> check = fingerprint_sql(sql.text)) {
      pass.checks.push_back(step_for({Purpose::check, comparison.name, variant, 0, "", setup_hash},
                                     *check, sql.origin));
    } else {
      unchecked.push_back(fmt::format("{} / {}", comparison.name, variant));
    }
  }
  if (pass.checks.size() < 2) pass.checks.clear();
  return pass;
}

}  // namespace

// Only runs name a variant, so that an export of these jobs compares nothing else.
std::map<std::string, std::string> Step::labels() const {
  std::map<std::string, std::string> result{{step_label, id},
                                            {"bqworth", std::string(id_of(name.purpose))}};
  if (name.purpose == Purpose::run) {
    result.insert({{"comparison", label_value(name.comparison)},
                   {"variant", label_value(name.variant)},
                   {"pass", std::to_string(name.number)}});
  }
  return result;
}

Steps SuiteSchedule::in_order() const {
  Steps steps;
  for (const Steps* part : {&set_up, &work, &tear_down})
    steps.insert(steps.end(), part->begin(), part->end());
  return steps;
}

const Step* SuiteSchedule::find(const std::string& id) const {
  for (const Steps* part : {&set_up, &work, &tear_down}) {
    if (const auto found = std::ranges::find(*part, id, &Step::id); found != part->end())
      return &*found;
  }
  return probe.id == id ? &probe : nullptr;
}

SuiteSchedule schedule_of(const Suite& suite) {
  SuiteSchedule schedule;
  schedule.probe = step_for({Purpose::probe, "", "", 0, "", ""}, "SELECT 1", {});
  schedule.set_up = statement_steps(Purpose::set_up, suite.set_up);
  schedule.tear_down = statement_steps(Purpose::tear_down, suite.tear_down);
  std::vector<FirstPass> firsts;
  firsts.reserve(suite.comparisons.size());
  for (const Suite::Comparison& comparison : suite.comparisons)
    firsts.push_back(first_pass_of(comparison, hash_of_all(schedule.set_up), schedule.unchecked));

  for (std::size_t pass = 0; pass < suite.repetitions; ++pass) {
    for (const auto& [runs, checks] : firsts) {
      for (std::size_t place = 0; place < runs.size(); ++place) {
        Step& step = schedule.work.emplace_back(runs[(pass + place) % runs.size()]);
        step.name.number = pass + 1;
        step.id = step.name.id();
      }
      if (pass == 0) schedule.work.insert(schedule.work.end(), checks.begin(), checks.end());
    }
  }
  return schedule;
}

}  // namespace bqworth::bigquery
