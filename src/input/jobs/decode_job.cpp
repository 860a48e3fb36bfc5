#include "input/jobs/decode_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "input/jobs/dbt_nodes.hpp"
#include "input/jobs/job_texts.hpp"
#include "input/jobs/records/fault.hpp"
#include "input/jobs/records/text_hash.hpp"
#include "input/jobs/table_names.hpp"
#include "pricing/job_rules.hpp"

namespace bqworth::jobs {
namespace {

JobId hash_of(std::string_view id) {
  return id.empty() ? 0 : std::max(records::text_hash(id), JobId{1});
}

bool starts_with_word(std::string_view text, std::string_view word) {
  return is_word(text.substr(0, word.size()), word);
}

// Audit logs are protocol buffers, whose JSON leaves out every zero.
bool omits_zeros(Source source) {
  return source == Source::audit || source == Source::legacy_audit;
}

bool is_ddl(std::string_view statement) {
  return starts_with_word(statement, "CREATE") || starts_with_word(statement, "DROP") ||
         starts_with_word(statement, "ALTER");
}

// BigQuery's own jobs have no type. On demand, those that keep an index up to date are free.
bool is_index_upkeep(const JobRecord& record) {
  return !record.has(Field::job_type) && !record.has(Field::statement_type) &&
         record.text(Field::job_id).find("search_index") != std::string_view::npos;
}

bool is_unfinished(const JobRecord& record) {
  // A timeline's state is that of one second, so a job's end says more.
  if (record.has(Field::period_start) && record.has(Field::end)) return false;
  if (record.has(Field::complete)) return !record.flag(Field::complete);
  if (record.has(Field::state)) {
    const std::string_view state = record.text(Field::state);
    return is_word(state, "RUNNING") || is_word(state, "PENDING");
  }
  return record.has(Field::start) && record.mentions(Field::end) && !record.has(Field::end) &&
         !record.has(Field::billed) && !record.has(Field::elapsed);
}

// dbt and the legacy log have no such flag, but there a query that used nothing at all was one.
bool is_unmarked_cache_hit(JobRecord& record) {
  const bool dbt = record.source() == Source::dbt;
  if (!dbt && record.source() != Source::legacy_audit) return false;
  const auto is_zero = [&](Field field) {
    return dbt ? record.figure(field) == 0 : !record.has(field);
  };
  return record.text(Field::statement_type) == "SELECT" && !(record.figure(Field::slot_ms) > 0) &&
         is_zero(Field::processed) && is_zero(Field::billed);
}

// What people, spreadsheets and libraries write for no error is none. 0 is google.rpc.Code OK.
std::string_view error_text(std::string_view written) {
  constexpr std::array<std::string_view, 10> no_error{"0",  "-",  "FALSE", "(NULL)", "#N/A",
                                                      "OK", "{}", "[]",    "\"\"",   "''"};
  const auto is_written = [&](std::string_view word) { return is_word(written, word); };
  return written.empty() || std::ranges::any_of(no_error, is_written) ? "" : written;
}

Ending ending_in(JobRecord& record) {
  std::string_view reason = record.text(Field::error_reason);
  // A record whose reason and message are both null is how some exports write "no error".
  if (reason.empty() && record.has(Field::error) &&
      record.raw()[record.slot(Field::error)].kind == records::Cell::Kind::text) {
    reason = record.text(Field::error);
  }
  // Audit logs give a google.rpc.Code.
  if (omits_zeros(record.source()) && reason == "1") return Ending::stopped;
  if (omits_zeros(record.source()) && reason == "4") return Ending::timed_out;
  const std::string_view state = record.text(Field::state);
  if (is_word(state, "CANCELLED")) return Ending::stopped;
  const Ending ending =
      ending_of(error_text(reason), error_text(record.text(Field::error_message)));
  return ending == Ending::completed && is_word(state, "FAILED") ? Ending::failed : ending;
}

Outcome outcome_of(JobRecord& record) {
  const Ending ending = ending_in(record);
  if (!is_billed(ending) || (ending == Ending::timed_out && !(record.figure(Field::billed) > 0)))
    return Outcome::failed;
  if (ending != Ending::completed) return Outcome::cancelled;
  // The response to a dry run has neither an id nor a bill.
  const bool only_estimated = record.has(Field::complete) && !record.has(Field::job_id) &&
                              !(record.figure(Field::billed) > 0);
  if (record.flag(Field::dry_run) || only_estimated) return Outcome::dry_run;
  return is_unmarked_cache_hit(record) || record.flag(Field::cache_hit) ? Outcome::cache_hit
                                                                        : Outcome::succeeded;
}

Bytes minimum_of(JobRecord& record) {
  const double count = record.figure(Field::tables_read);
  return minimum_billed(known(count) ? count : static_cast<double>(tables(record).size()));
}

struct Billed {
  Bytes bytes;
  BytesBasis basis;
  bool doubtful_zero = false;
};
constexpr Billed free_of_charge{Bytes(0), BytesBasis::given};
constexpr Billed not_known{Bytes(unknown), BytesBasis::missing};

BytesBasis basis_of_dry_run(const JobRecord& record) {
  const std::string_view accuracy = record.text(Field::accuracy);
  if (is_word(accuracy, "UPPER_BOUND")) return BytesBasis::upper_bound;
  return is_word(accuracy, "LOWER_BOUND") ? BytesBasis::lower_bound : BytesBasis::estimated;
}

// A dry run bills nothing, so its figure is what the query would bill.
Billed estimate(JobRecord& record) {
  const Bytes processed(record.figure(Field::processed));
  const std::string_view accuracy = record.text(Field::accuracy);
  const bool at_least = is_word(accuracy, "LOWER_BOUND");
  if (!known(processed) || is_word(accuracy, "UNKNOWN") || (at_least && processed == Bytes(0))) {
    return not_known;
  }
  return {bytes_to_bill(processed, minimum_of(record)), basis_of_dry_run(record)};
}

Billed billed_of(JobRecord& record, const Job& job, bool free_on_demand) {
  const Bytes given(record.figure(Field::billed));
  const bool dry_run = job.outcome == Outcome::dry_run;
  if (given > Bytes(0)) return {given, dry_run ? basis_of_dry_run(record) : BytesBasis::given};
  if (dry_run) return estimate(record);
  const bool free = free_on_demand || job.role.still_running || job.outcome == Outcome::cache_hit ||
                    (job.outcome == Outcome::failed && !job.role.script);
  if (free) return free_of_charge;

  // A zero is real on demand. In a reservation it may only say that bytes are not the meter.
  const bool zero = known(given) || omits_zeros(record.source());
  if (zero && reservation(record).empty() && !record.has(Field::edition)) {
    return {Bytes(0), BytesBasis::given, record.figure(Field::processed) > 0};
  }
  const Bytes processed(record.figure(Field::processed));
  if (processed > Bytes(0))
    return {bytes_to_bill(processed, minimum_of(record)), BytesBasis::derived};
  const bool ran_nothing = known(job.slot_time) ? job.slot_time == SlotTime(0)
                                                : is_ddl(record.text(Field::statement_type));
  const bool read_nothing =
      known(processed) || omits_zeros(record.source()) || (zero && ran_nothing);
  return read_nothing ? free_of_charge : not_known;
}

// BigQuery writes null for the slot time of a job that never reached a slot.
bool used_no_slots(JobRecord& record, const Job& job) {
  if (job.outcome == Outcome::dry_run) return false;
  if (job.outcome == Outcome::cache_hit || omits_zeros(record.source())) return true;
  if (job.billed != Bytes(0)) return false;
  if (job.outcome == Outcome::failed) return !(record.figure(Field::processed) > 0);
  return is_ddl(record.text(Field::statement_type));
}

void read_times(JobRecord& record, const JobDetails& details, Job& job,
                ImpreciseRecords& imprecise) {
  job.elapsed = WallTime(record.figure(Field::elapsed));
  const WallTime given = job.elapsed;
  if (!details.times && (known(job.elapsed) || !details.elapsed)) return;
  auto start = record.time(Field::start);
  auto end = record.time(Field::end);
  for (const auto& step : record.items(Field::timing, {"name", "startedat", "completedat"})) {
    if (step[0].text != "execute") continue;
    start = record.time(Field::timing, step[1]);
    end = record.time(Field::timing, step[2]);
  }
  if (start && end) {
    if (end->moment < start->moment) {
      throw records::Fault(fmt::format("the job ends ({}) before it starts ({})",
                                       record.text(Field::end), record.text(Field::start)),
                           "Correct the times, and check that both are in the same time zone");
    }
    if (details.elapsed && !known(job.elapsed))
      ++(std::min(start->grain, end->grain) == TimeGrain::fine ? imprecise.fine_times
                                                               : imprecise.coarse_times);
    if (!known(job.elapsed))
      job.elapsed = WallTime(Instant::duration(end->moment - start->moment).count());
  }
  if (!details.times) return;
  const Instant::duration length(job.elapsed.count());
  if (!start && !(end && known(job.elapsed))) start = record.time(Field::created);
  if (start) job.start = start->moment;
  if (end) job.end = end->moment;
  if (!start) job.start = job.end - length;
  if (!end) job.end = job.start + length;
  // An export drops a fraction of zero, so one fine time shows that both are.
  job.time_grain =
      std::min(start ? start->grain : TimeGrain::minute, end ? end->grain : TimeGrain::minute);
  if (known(given) && job.time_grain != TimeGrain::fine) job.end = job.start + length;
}

void read_shuffle(JobRecord& record, Job& job) {
  job.shuffled = Bytes(record.figure(Field::shuffled));
  job.spilled = Bytes(record.figure(Field::spilled));
  if (known(job.shuffled) || known(job.spilled)) return;
  const auto add = [&](Bytes& total, const records::Cell& cell) {
    const Bytes part(record.figure(Field::stages, cell));
    if (known(part)) total = known(total) ? total + part : part;
  };
  for (const auto& stage :
       record.items(Field::stages, {"shuffleoutputbytes", "shuffleoutputbytesspilled"})) {
    add(job.shuffled, stage[0]);
    add(job.spilled, stage[1]);
  }
}

}  // namespace

void ImpreciseRecords::add(const ImpreciseRecords& more) {
  rounded += more.rounded;
  coarse_times += more.coarse_times;
  fine_times += more.fine_times;
}

void decode_job(JobRecord& record, const JobDetails& details, Job& job,
                ImpreciseRecords& imprecise) {
  const std::string_view id = job_id(record, Field::job_id);
  const std::string_view statement = record.text(Field::statement_type);
  job.id = hash_of(id);
  job.parent = hash_of(job_id(record, Field::parent_job_id));
  if (job.parent == job.id) job.parent = 0;  // as COALESCE(parent_job_id, job_id) writes it
  job.line = static_cast<std::uint32_t>(record.raw().line());
  job.role.script = is_word(statement, "SCRIPT");
  job.role.stray_statement = job.parent == 0 && id.starts_with("script_job_");
  job.role.shows_meter = record.source() == Source::rest && !record.has(Field::complete);
  job.role.in_edition = record.has(Field::edition);
  job.role.says_on_demand = is_word(record.text(Field::reservation), "ON_DEMAND");
  job.role.still_running = is_unfinished(record) && record.flag(Field::continuous);
  job.role.unfinished = is_unfinished(record) && !job.role.still_running;
  if (job.role.unfinished) return;

  const std::string_view type = job_type(record);
  const bool moves_data = type == "LOAD" || type == "COPY" || type == "EXTRACT" ||
                          is_word(record.text(Field::reservation), "DEFAULT-PIPELINE");
  const bool free_on_demand = moves_data || is_index_upkeep(record);
  job.work =
      free_on_demand && reservation(record).empty() ? Work::shared_pool : work_of_type(statement);

  job.outcome = outcome_of(record);

  job.slot_time = SlotTime(record.figure(Field::slot_ms));
  const Billed billed = billed_of(record, job, free_on_demand);
  job.billed = billed.bytes;
  job.bytes_basis = billed.basis;
  job.role.doubtful_zero = billed.doubtful_zero;
  if (!known(job.slot_time) && used_no_slots(record, job)) job.slot_time = SlotTime(0);
  if (record.source() == Source::dbt) correct_dbt_figures(record, job);
  if (details.processed) {
    job.processed = Bytes(record.figure(Field::processed));
    job.minimum = job.billed == Bytes(0) ? job.billed : minimum_of(record);
  }
  if (job.outcome == Outcome::failed && job.role.script && job.billed != Bytes(0)) {
    job.outcome = Outcome::cancelled;  // the statements before the failure are billed
  }
  read_times(record, details, job, imprecise);
  if (job.outcome == Outcome::dry_run) {
    job.slot_time = SlotTime(unknown);
    job.elapsed = WallTime(unknown);
  }
  if (details.shuffle) read_shuffle(record, job);
  if (record.was_rounded()) ++imprecise.rounded;
}

}  // namespace bqworth::jobs
