// Names, types and paths are those of Google's discovery document, revision 20250313.
#include "unit/measure/api_table.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

namespace bqworth::test {
namespace {

struct ApiMethod {
  const char* name;
  const char* verb;
  const char* path;  // after /bigquery/v2/projects/PROJECT/
  const char* parameters;
  const char* reply;
};

constexpr ApiMethod api_methods[] = {
    {"insert", "POST", "jobs", "", "Job"},
    {"list", "GET", "jobs", "parentJobId projection maxResults pageToken", "JobList"},
    {"get", "GET", "jobs/JOB", "location", "Job"},
    {"cancel", "POST", "jobs/JOB/cancel", "location", "JobCancelResponse"},
    {"getQueryResults", "GET", "queries/JOB", "location", "GetQueryResultsResponse"},
};

// FIELD:TYPE. int64 is a string of digits, labels a map of them, and [] marks a list.
constexpr std::pair<std::string_view, const char*> api_schemas[] = {
    {"Job",
     "kind:string user_email:string principal_subject:string jobReference:JobReference "
     "configuration:JobConfiguration statistics:JobStatistics status:JobStatus"},
    {"JobReference", "projectId:string jobId:string location:string"},
    {"JobConfiguration",
     "dryRun:boolean jobTimeoutMs:int64 labels:labels query:JobConfigurationQuery"},
    {"JobConfigurationQuery",
     "query:string useLegacySql:boolean useQueryCache:boolean maximumBytesBilled:int64 "
     "scriptOptions:ScriptOptions"},
    {"ScriptOptions", "statementByteBudget:int64"},
    {"JobStatus", "state:string errorResult:ErrorProto"},
    {"ErrorProto", "reason:string message:string"},
    {"JobStatistics",
     "creationTime:int64 startTime:int64 endTime:int64 totalSlotMs:int64 totalBytesProcessed:int64 "
     "numChildJobs:int64 parentJobId:string reservation_id:string edition:string "
     "query:JobStatistics2"},
    {"JobStatistics2",
     "statementType:string cacheHit:boolean totalBytesBilled:int64 totalBytesProcessed:int64 "
     "totalBytesProcessedAccuracy:string referencedTables:[]TableReference "
     "queryPlan:[]ExplainQueryStage"},
    {"TableReference", "projectId:string datasetId:string tableId:string"},
    {"ExplainQueryStage",
     "name:string recordsRead:int64 recordsWritten:int64 slotMs:int64 shuffleOutputBytes:int64 "
     "shuffleOutputBytesSpilled:int64"},
    {"JobList", "kind:string nextPageToken:string jobs:[]Job"},
    {"JobCancelResponse", "job:Job"},
    {"GetQueryResultsResponse", "jobComplete:boolean rows:[]TableRow"},
    {"TableRow", "f:[]TableCell"},
    {"TableCell", "v:any"},
};

std::string field_type(std::string_view schema, const std::string& field) {
  for (const auto& [name, fields] : api_schemas) {
    std::istringstream words(name == schema ? fields : "");
    for (std::string word; words >> word;) {
      if (word.starts_with(field + ":")) return word.substr(field.size() + 1);
    }
  }
  return "";
}

bool is_made_of(const nlohmann::json& value, const char* letters) {
  return value.is_string() &&
         value.get<std::string>().find_first_not_of(letters) == std::string::npos;
}

bool are_labels(const nlohmann::json& labels) {
  const auto valid = [](const nlohmann::json& text) {
    return is_made_of(text, "abcdefghijklmnopqrstuvwxyz0123456789_-") &&
           text.get<std::string>().size() <= 63;
  };
  for (const auto& [key, value] : labels.items()) {
    if (!valid(key) || key.front() < 'a' || !valid(value)) return false;
  }
  return labels.is_object();
}

void add_api_faults(const nlohmann::json& value, const std::string& type, const std::string& path,
                    std::vector<std::string>& faults) {
  if (type.starts_with("[]") && value.is_array()) {
    for (const auto& item : value) add_api_faults(item, type.substr(2), path, faults);
  } else if (!type.empty() && type.front() <= 'Z' && value.is_object()) {
    for (const auto& [key, child] : value.items())
      add_api_faults(child, field_type(type, key), std::string(path).append(".").append(key),
                     faults);
  } else if (!(type == "any" || (type == "string" && value.is_string()) ||
               (type == "boolean" && value.is_boolean()) ||
               (type == "int64" && is_made_of(value, "0123456789")) ||
               (type == "labels" && are_labels(value)))) {
    faults.push_back(path + " = " + value.dump());
  }
}

}  // namespace

std::vector<std::string> api_faults(const std::string& json, std::string_view schema) {
  std::vector<std::string> faults;
  add_api_faults(nlohmann::json::parse(json, nullptr, false), std::string(schema),
                 std::string(schema), faults);
  return faults;
}

ApiCall api_call_of(const WireRequest& request) {
  static const std::regex path(R"(/bigquery/v2/projects/[^/]+/(\w+)(?:/([\w-]+))?(/\w+)?)");
  std::smatch parts;
  std::regex_match(request.path, parts, path);
  const std::string shape = parts.str(1) + (parts.length(2) > 0 ? "/JOB" : "") + parts.str(3);
  for (const ApiMethod& method : api_methods) {
    if (request.method != method.verb || shape != method.path) continue;
    ApiCall call{method.name, parts.str(2), method.reply, {}};
    if (call.method == "insert") call.faults = api_faults(request.body, "Job");
    if (call.method == "insert" && request.content_type != "application/json")
      call.faults.push_back("Content-Type: " + request.content_type);
    for (const auto& [key, value] : request.query) {
      if (std::string_view(method.parameters).find(key) == std::string_view::npos)
        call.faults.push_back("parameter " + key);
    }
    return call;
  }
  return {"", "", "", {request.method + " " + request.path}};
}

}  // namespace bqworth::test
