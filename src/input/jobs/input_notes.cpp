#include "input/jobs/input_notes.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "input/jobs/usable_columns.hpp"

namespace bqworth::jobs {
namespace {

std::size_t jobs_with(const JobTable& table, BytesBasis basis) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (table.bytes_basis[row] == basis) count += table.jobs_in(row);
  }
  return count;
}

void note_hidden_bytes(const JobTable& table, Notes& notes) {
  const std::size_t hidden = jobs_with(table, BytesBasis::missing);
  if (hidden == 0) return;
  SlotTime all(0);
  SlotTime of_hidden(0);
  for (std::size_t job = 0; job < table.size(); ++job) {
    if (!known(table.slot_time[job]) || table.jobs_in(job) == 0) continue;
    all += table.slot_time[job];
    if (table.bytes_basis[job] == BytesBasis::missing) of_hidden += table.slot_time[job];
  }
  const std::string share = of_hidden > SlotTime(0) ? fmt::format(", with {:.3g}% of the slot time",
                                                                  100 * of_hidden.in(all))
                                                    : "";
  notes.push_back(
      {"unknown-bytes",
       fmt::format(
           "Billed bytes are not known for {}{}. Such a job is not free: "
           "row-level security hides what is billed, and dbt gives no figures for some models.",
           counted(hidden, "job"), share)});
}

void note_bytes_basis(const JobTable& table, Notes& notes) {
  if (const std::size_t count = jobs_with(table, BytesBasis::derived)) {
    notes.push_back({"derived-bytes",
                     fmt::format("Billed bytes of {} are derived from bytes processed: rounded up "
                                 "to a MiB, with at least 10 MiB a table.",
                                 counted(count, "job"))});
  }
  const std::size_t bounds =
      jobs_with(table, BytesBasis::upper_bound) + jobs_with(table, BytesBasis::lower_bound);
  if (const std::size_t count = jobs_with(table, BytesBasis::estimated) + bounds) {
    notes.push_back(
        {"estimated-bytes",
         fmt::format("The bytes of {} are an estimate.{}", counted(count, "dry run"),
                     bounds > 0 ? " BigQuery marks some as only an upper or lower bound." : "")});
  }
}

// A meter that no record has, beside a column that sounds like it.
void note_unread_column(const JobTable& table, Field meter, Notes& notes) {
  const std::optional<UsableColumn> column = usable_column(meter, table.keys_on_offer);
  if (!column) return;
  notes.push_back(
      {"unread-column", fmt::format("The column {} was not read. If it gives {}, pass {}.",
                                    in_quotes(column->header), name_of(meter), column->option)});
}

}  // namespace

void add_input_notes(JobTable& table, const RecordCounts& seen) {
  Notes& notes = table.account.notes;
  if (seen.billed) note_hidden_bytes(table, notes);
  note_bytes_basis(table, notes);
  if (!seen.slot_time) note_unread_column(table, Field::slot_ms, notes);
  if (!seen.billed) note_unread_column(table, Field::billed, notes);
  if (!seen.elapsed) note_unread_column(table, Field::elapsed, notes);
  if (seen.imprecise.rounded > 0) {
    notes.push_back({"rounded-figures",
                     fmt::format("Figures in {} are written like 1.09951E+12, so a spreadsheet may "
                                 "have dropped their last digits.",
                                 counted(seen.imprecise.rounded, "row"))});
  }
  // One job in a million starts and ends on a whole second by chance.
  if (seen.imprecise.coarse_times > seen.imprecise.fine_times / 100) {
    notes.push_back(
        {"whole-seconds",
         fmt::format("Start and end times in {} are whole seconds, as bq prints them, so "
                     "each wall clock may be off by a second. Export them with UNIX_MILLIS.",
                     counted(seen.imprecise.coarse_times, "row"))});
  }
}

}  // namespace bqworth::jobs
