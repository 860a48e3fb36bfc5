#include "pricing/job_rules.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace bqworth {

Ending ending_of(std::string_view reason, std::string_view message) {
  if (reason.empty() && message.empty()) return Ending::completed;
  const std::string word = lower_case(reason);
  if (word == "stopped" || message.starts_with("Job execution was cancelled"))
    return Ending::stopped;
  const bool timed_out =
      word == "timeout" || word == "jobtimeout" || message.starts_with("Job timed out");
  return timed_out ? Ending::timed_out : Ending::failed;
}

Work work_of_type(std::string_view statement_type) {
  const auto lower = [](char letter) { return lower_case(letter); };
  const bool trains =
      std::ranges::equal(statement_type, std::string_view("create_model"), {}, lower);
  return trains ? Work::create_model : Work::query;
}

Work work_of_statement(std::span<const std::string> words) {
  const auto trains = [](const std::string& first, const std::string& second) {
    return (first == "create" || first == "replace") && second == "model";
  };
  return std::ranges::adjacent_find(words, trains) != words.end() ? Work::create_model
                                                                  : Work::query;
}

Work work_named_in(std::string_view sql) {
  const std::string text = lower_case(sql);
  const auto has = [&](const char* words) { return text.find(words) != std::string::npos; };
  return has("create model") || has("replace model") ? Work::create_model : Work::query;
}

Bytes minimum_billed(double tables) { return least_billed * std::max(tables, 1.0); }

Bytes bytes_to_bill(Bytes processed, Bytes minimum) {
  if (processed == Bytes(0)) return processed;
  return std::max(unit::mib * std::ceil(processed.in(unit::mib)), minimum);
}

}  // namespace bqworth
