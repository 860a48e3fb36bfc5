// Models whose figures come from a file of jobs. All runs here are synthetic.
#include "support/memory_folder.hpp"
#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr const char* measured_model = R"(measurements = ["data/runs.csv"]
workload = { queries = "1000 / month" }
[[option]]
name = "join"
query = { variant = "join" }
[[option]]
name = "wide"
query = { variant = "wide" }
refresh = { where = ["variant=build"], every = "1 day" }
)";

constexpr const char* measured_runs = R"(variant,slot_ms,billed_bytes,cache_hit,location
join,40000,3145728000,false,asia-east1
join,50000,3145728000,false,asia-east1
join,90000,3145728000,false,asia-east1
join,,0,true,asia-east1
wide,9000,1048576000,false,asia-east1
wide,11000,1048576000,false,asia-east1
build,500000,20971520000,false,asia-east1
)";

Words decide_on(const MemoryFolder& files, const std::string& model, const std::string& runs,
                Words more = {}) {
  files.write("data/runs.csv", runs);
  more.insert(more.begin(), {"decide", files.write("model.toml", model)});
  return more;
}

}  // namespace

TEST_CASE("measured costs use the mean of the uncached runs, in their own location") {
  const MemoryFolder files;
  const Json result =
      ask(decide_on(files, measured_model, measured_runs, {"--set", "price_per_slot_hour=0.07"}));
  CHECK(result["scenarios.0.options.0.monthly_cost.value"].number() ==
        near(1000 * 3000 * mib / tib * 7.1875));
  CHECK(result["scenarios.0.options.1.break_even.queries_per_refresh.high"].number() == near(10));
  CHECK(result["scenarios.1.options.1.break_even.queries_per_refresh.value"].number() == near(10));
  CHECK_CONTAINS(result.note("left-out"), "1 served from the cache");
  CHECK_CONTAINS(result.note("few-runs"), "join and wide");
}

TEST_CASE("slot time from one run gives no band and no sure verdict") {
  const MemoryFolder files;
  const Words words = decide_on(files, measured_model, measured_runs, {"--region", "us"});
  const Json option = ask(words)["scenarios.1.options.1"];
  CHECK(option["net_present_value.low"].is_null());
  CHECK(option["probability_saves"].is_null());
  CHECK_CONTAINS(run_program(words).out, "Not settled");
}

TEST_CASE("a single run that both options share cancels") {
  const MemoryFolder files;
  const std::string model =
      replaced(measured_model, "query = { variant = \"join\" }",
               "query = { variant = 'join' }\nrefresh = { variant = 'build', every = '1 day' }");
  const Json option =
      ask(decide_on(files, model, measured_runs, {"--region", "us"}))["scenarios.1.options.1"];
  CHECK(option["probability_saves"].number() > 0.8);
}

TEST_CASE("two options on one sample tie exactly") {
  const MemoryFolder files;
  const std::string model = R"(measurements = "data/runs.csv"
workload = { queries = "1000 / month" }
option = [{ name = "a", query = { variant = "join" } }, { name = "b", query = { where = "variant=join" } }])";
  const Json option =
      ask(decide_on(files, model, measured_runs, {"--region", "us"}))["scenarios.1.options.1"];
  CHECK(option["net_present_value.low"].number() == 0);
  CHECK(option["net_present_value.high"].number() == 0);
}

TEST_CASE("a variant that is missing, uncertain or never ran uncached is refused at its line") {
  const MemoryFolder files;
  CHECK_CONTAINS(refusal(decide_on(files, replaced(measured_model, "= \"wide\" }", "= \"wdie\" }"),
                                   measured_runs)),
                 "model.toml:8: no measured job has variant \"wdie\". Did you mean \"wide\"?");
  CHECK_CONTAINS(refusal(decide_on(files, measured_model,
                                   replaced(measured_runs, "20971520000,false", "0,true"))),
                 "model.toml:9: \"variant=build\" has no measured run, only 1 cache hit");
  CHECK_CONTAINS(
      refusal(decide_on(files, measured_model, "comparison,variant,slot_ms\nx,join,1\ny,join,2\n")),
      "is in comparisons x and y. Say which with comparison = \"x\"");
}

}  // namespace bqworth::test
