// The part of BigQuery's REST API v2 that `measure` touches, to hold requests and replies to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "unit/measure/loopback_server.hpp"

namespace bqworth::test {

struct ApiCall {
  std::string method;  // "insert", "get", "list", "cancel" or "getQueryResults"; empty for no such
  std::string job_id;  // from the path
  std::string reply_schema;
  std::vector<std::string> faults;  // of the path, the parameters and the body
};

ApiCall api_call_of(const WireRequest& request);

// Each field of `json` that the schema lacks, or that has another type there.
std::vector<std::string> api_faults(const std::string& json, std::string_view schema);

}  // namespace bqworth::test
