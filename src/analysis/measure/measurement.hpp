// What `measure` did with a suite, what that cost, and what is left to do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/gate.hpp"
#include "core/units.hpp"
#include "pricing/price_account.hpp"

namespace bqworth {

// What a job is for.
enum class Purpose : std::uint8_t {
  run,
  set_up,
  tear_down,
  check,
  probe,  // shows whether the project runs on a reservation
  stray,  // was paid for, but the suite has changed since and no longer has it
};

// The names of the purposes in results files, labels and JSON.
inline constexpr std::array<std::string_view, 6> purpose_ids{"run",   "setup", "teardown",
                                                             "check", "probe", "stray"};
inline std::string_view id_of(Purpose purpose) {
  return purpose_ids.at(static_cast<std::size_t>(purpose));
}

// What one job will bill, as far as its earlier runs or a dry run tell.
struct Forecast {
  enum class Bound : std::uint8_t { exact, at_least, at_most };

  Bytes billed{unknown};
  Bound bound = Bound::exact;
  bool script = false;
  bool measured = false;  // it comes from earlier runs
  std::string problem;    // why the dry run failed, if it did
};

// Identifies the rows that a query returned, whatever their order.
struct RowDigest {
  std::string count;
  std::string fingerprint;

  friend bool operator==(const RowDigest&, const RowDigest&) = default;
};

// Why `measure` stopped before the end of the suite.
struct Halt {
  enum class Cause : std::uint8_t { budget, interrupted, failed, unpriced, service };

  Cause cause = Cause::failed;
  std::string explanation = {};  // whole sentences: what went wrong, or why `needed` is so much
  // When the budget is short: the job that it does not cover, and the least budget under which a
  // resume starts that job.
  Money needed{unknown};
  std::string next_job = {};
};

// The runs wanted and done, and what all that is left would cost on demand.
struct Outstanding {
  std::size_t runs = 0;
  std::size_t runs_done = 0;
  std::size_t jobs = 0;
  std::size_t jobs_unknown = 0;  // of which no dry run gave the bytes
  Money cost{0};                 // of the others
  bool may_be_more = false;
  bool may_be_less = false;
};

// Whether the variants of one comparison return the same rows.
struct SameRowsCheck : GateCheck {
  struct Answer {
    std::string variant;
    RowDigest rows;
  };

  std::string comparison = {};  // empty if the suite has no two queries to check
  std::vector<Answer> answers = {};
  std::vector<Answer> differing = {};        // those answers that differ from the first
  std::vector<std::string> unanswered = {};  // variants that are not checked yet
};

struct MeasureResult {
  // The jobs of one variant, of its check, or of one statement of the set-up or tear-down.
  struct Item {
    Purpose purpose = Purpose::run;
    std::string comparison;
    std::string name;
    std::size_t wanted = 0;
    std::size_t to_do = 0;
    Forecast forecast;
    Money cost_to_do{0};  // on demand; unknown if the forecast is
    Money spent{0};
    std::string failure;  // why one of its jobs failed in this invocation
    std::optional<RowDigest> rows;
  };

  std::string title;
  std::string project;
  std::string location;
  std::string results_path;
  std::optional<Money> budget;  // none: only dry runs were made
  std::optional<Halt> halt;
  std::vector<Item> items;
  Outstanding left;
  GateCheck completion;  // it cannot be judged after a halt
  std::vector<SameRowsCheck> row_checks;

  // Totals of the whole results file. "Before" is when this invocation began.
  Money spent{0};
  Money spent_before{0};
  std::size_t jobs = 0;
  std::size_t jobs_before = 0;
  std::size_t jobs_at_cap = 0;  // counted at their limits, as their cost is not known
  std::size_t jobs_on_slots = 0;
  std::size_t jobs_recovered = 0;  // fetched from BigQuery just now, as the file lacked them

  bool limits_time = false;  // jobs had time limits, as they may run on a reservation
  bool over_budget = false;
  bool torn_line_dropped = false;
  bool fixtures_left = false;
  bool repeats_set_up = false;            // every resume pays for the set-up again
  bool counted_alone = false;             // slot time was counted at no less than a lone job's
  std::vector<std::string> split_passes;  // comparisons in which a half-done pass was resumed
  std::vector<std::string> open_ended;    // scripts whose number of statements has no bound
  std::vector<std::string> unsettled;     // ids of jobs that are not known to have ended
  std::vector<std::string> unchecked;     // variants that return no rows to check

  Currency currency;
  PriceList price_list;
  std::vector<PriceAccount> accounts;
  Notes notes;  // on the prices
};

// Works out what is left, `over_budget` and the checks from the result's other members.
void judge(MeasureResult& result, bool check_rows);

}  // namespace bqworth
