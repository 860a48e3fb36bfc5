// The lines of a results file: a header, then one finished job each.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bigquery/job_facts.hpp"

namespace bqworth::bigquery {

struct ResultsHeader {
  static constexpr int this_format = 1;
  static constexpr std::string_view opening = "{\"bqworth_results\":";

  double format = this_format;
  std::string id;  // random, and part of every job's id
  std::string project;
  std::string location;
};

// Identifies one job of a suite.
struct StepName {
  Purpose purpose = Purpose::stray;
  std::string comparison;  // this and the variant: of a run or a check
  std::string variant;
  std::size_t number = 0;  // from 1: a run's pass, or a statement's place in its list
  std::string sql_hash;
  std::string setup_hash;  // of the whole set-up

  // The digest of all the above.
  std::string id() const;
  // "join order / small first, pass 3"
  std::string text() const;
};

// The least that a job still to do will bill, in all and by its largest statement.
struct LeastBilled {
  Bytes in_all{0};
  Bytes by_statement{0};
};
using LeastBilledByStep = std::map<std::string, LeastBilled>;  // by the step's id

struct JobRecord {
  std::size_t sequence = 0;  // from 1
  StepName step;
  JobFacts job;
  std::optional<RowDigest> rows;    // of a check
  LeastBilledByStep foreseen = {};  // in a tear-down's record: dry runs made just before it

  bool succeeded() const { return !job.failure && (step.purpose != Purpose::check || rows); }
};

std::string header_line(const ResultsHeader& header);
std::string record_line(const JobRecord& record, const ResultsHeader& header);

// Each returns nothing if the line is of another kind.
std::optional<ResultsHeader> header_in(std::string_view line);
std::optional<JobRecord> record_in(std::string_view line);

}  // namespace bqworth::bigquery
