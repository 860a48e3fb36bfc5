// A stand-in for BigQuery's jobs API. All its figures are synthetic. Every request and reply is
// held to the API table, and a test in which one departs from it fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "unit/measure/api_table.hpp"

namespace bqworth::test {

// How SQL that holds some text behaves. Other SQL reads nothing.
struct FakeQuery {
  double billed = 0;
  double dry_bytes = -1;  // what a dry run says, if not `billed`
  std::string accuracy = "PRECISE";
  std::vector<double> slot_ms{1000};  // run after run, in a circle
  double elapsed_ms = 1500;
  std::vector<double> statements;  // the bytes of each, which makes it a script
  int polls = 0;                   // before it is done
  bool hides_bytes = false;        // as under row-level security
  std::deque<std::string> errors;  // the reasons for which its next jobs fail
  std::string dry_error;           // "reason: message"
  bool needs_fixture = false;
  bool on_demand = false;           // although the project has a reservation
  double slot_ms_a_poll = 0;        // what it has used grows by this while it runs
  std::size_t training = SIZE_MAX;  // the statement that trains a model, which is on demand
  std::string row_count = "10";
  std::string fingerprint = "-123456789012345678901234";
  std::size_t runs = 0;
};

struct FakeJob {
  std::string id;
  std::string request;  // the Job as it was inserted
  std::string sql;
  std::map<std::string, std::string> labels;
  double cap = 0;
  double statement_cap = 0;
  double timeout_ms = 0;

  FakeQuery query;  // with the statements that it got to run
  double start_ms = 0;
  int polls = 0;
  std::string error;
  double required = 0;  // by the statement that was over its cap
  bool cancelled = false;

  bool done() const { return polls >= query.polls; }
  // "a1" for pass 1 of the variant a, else its purpose.
  std::string name() const;
};

class FakeBigQuery {
 public:
  using Serve = std::function<WireReply()>;

  FakeBigQuery();

  std::string url() const { return server_.url(); }
  // The names of the billable jobs in the order of their submission, without the probes.
  std::string order() const;
  // The first of that name.
  const FakeJob& job(const std::string& name) const;
  double bytes_billed() const;
  static WireReply refusal(unsigned status, const std::string& reason,
                           const std::string& message = "Refused");

  std::map<std::string, FakeQuery> queries;
  std::string token = "made-up-token";
  std::string edition;  // of the project's reservation, if it has one
  // Gets every authorised request. `job` is the name of the job that it is about, if any.
  std::function<WireReply(const ApiCall& call, const std::string& job, const Serve& serve)> hook;

  std::vector<FakeJob> jobs;
  std::map<std::string, int> calls;  // by method; dry runs apart, as "dry"
  std::vector<std::string> tokens_seen;

 private:
  WireReply answer(const WireRequest& request);
  WireReply serve(const ApiCall& call, const WireRequest& request);
  WireReply dry_run(const std::string& sql);
  WireReply insert(FakeJob job);
  FakeQuery& query_for(const std::string& sql);

  FakeQuery free_query_;
  bool has_fixture_ = false;
  LoopbackServer server_;  // last, so that it stops first
};

}  // namespace bqworth::test
