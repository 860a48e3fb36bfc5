#include "bigquery/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/first_where.hpp"

namespace bqworth::bigquery {
namespace {

constexpr Bytes largest_cap = unit::pib * 1024;
// The shortest time limit worth setting: BigQuery is unlikely to stop a job sooner.
constexpr WallTime shortest_limit = unit::wall_second * 10;
constexpr WallTime tear_down_limit = unit::wall_second * 60;
// A script that loops or calls is given room for this many statements more than its text shows.
constexpr std::size_t open_ended_statements = 10;

// A cap above a forecast, with room for tables that have grown and for each table's minimum.
Bytes with_headroom(Bytes billed) { return billed * 2 + least_billed * 10; }

Bytes most_billed_by(const JobFacts& job) {
  const Bytes by_statements = job.statement_cap * static_cast<double>(job.statement_count);
  return by_statements > job.cap ? by_statements : job.cap;
}

double billable_statements(const SqlShape& shape) {
  const std::size_t shares = shape.statements - shape.free_statements + shape.conditions +
                             (shape.open_ended ? open_ended_statements : 0);
  return static_cast<double>(std::max(shares, std::size_t{1}));
}

}  // namespace

std::string over_max_billed(Bytes least) {
  return fmt::format("this would bill {:.4g} GiB or more, which is over the suite's max_billed",
                     least.in(unit::gib));
}

Budget::Budget(Money total, const Suite& suite, JobPrices& prices)
    : total_(total), suite_(suite), prices_(prices) {}

const JobCost& Budget::count(const JobRecord& record, const SqlShape& shape) {
  const JobFacts& job = record.job;
  // A script's reservation is named only by its statements, which may be missing.
  const bool hides_meter = job.is_script() && job.statements.empty();
  if (record.step.purpose == Purpose::probe && !job.failure) reserved_ = job.ran_on_slots();
  if (job.ran_on_slots()) {
    seen_slots_ = true;
    edition_ = job.edition;
  } else if (job.billed > Bytes(0) && !hides_meter && !shape.may_leave_reservation()) {
    reserved_ = false;
  }
  const JobCost cost = cost_of(job, shape, known(job.elapsed()) ? job.elapsed() : suite_.timeout);
  spent_ += cost.amount;
  return costs_.emplace_back(cost);
}

// A script's statements are priced one by one, as some may run on slots and others on demand.
JobCost Budget::cost_of(const JobFacts& job, const SqlShape& shape, WallTime elapsed) {
  const bool may_leave = shape.may_leave_reservation();
  JobCost cost;
  cost.on_slots = job.ran_on_slots() ||
                  (reserved_ && (!may_leave || (job.is_script() && job.statements.empty())));
  SlotTime slot_time = job.slot_time;
  Bytes unexplained = known(job.billed) ? job.billed : most_billed_by(job);
  for (const JobFacts& statement : job.statements) {
    if (!known(statement.billed)) continue;
    unexplained = unexplained - statement.billed;
    if (cost.on_slots && (statement.ran_on_slots() || job.edition.empty())) continue;
    cost.amount += prices_.of_bytes(statement.billed, statement.work());
    if (known(statement.slot_time)) slot_time = slot_time - statement.slot_time;
  }
  if (!cost.on_slots || (job.is_script() && may_leave)) {
    cost.at_cap = !known(job.billed);
    cost.amount +=
        prices_.of_bytes(std::max(unexplained, Bytes(0)), dearer_of(shape.work, job.work()));
  }
  if (cost.on_slots && !known(slot_time)) {
    cost.at_cap = true;
    cost.amount += at_full_load(elapsed);
  } else if (cost.on_slots &&
             (slot_time > SlotTime(0) || known(job.end.time_since_epoch().count()))) {
    cost.amount += prices_.of_slots(job.edition.empty() ? edition_ : job.edition,
                                    std::max(slot_time, SlotTime(0)), elapsed);
  }
  return cost;
}

// The bytes that the money buys. Rounding to the nearest lets through a job that fits exactly.
Bytes Budget::bytes_for(Money money, Work work) {
  const Money price = prices_.of_bytes(unit::tib, work);
  if (price == Money(0)) return largest_cap;
  const double bytes = std::round(money.in(price)*unit::tib.count());
  return Bytes(std::fmin(std::fmax(bytes, 0), largest_cap.count()));
}

Money Budget::at_full_load(WallTime time) {
  return prices_.of_slots(edition_, prices_.most_slot_time(edition_, time), time);
}

// The longest that a job can fill the reservation for that money, in whole seconds.
WallTime Budget::time_for(Money money) {
  if (at_full_load(suite_.timeout) <= money) return suite_.timeout;
  const auto seconds = [](long count) { return unit::wall_second * static_cast<double>(count); };
  const long too_long =
      first_where(1L, std::lround(std::ceil(suite_.timeout.in(unit::wall_second))),
                  [&](long count) { return !(at_full_load(seconds(count)) <= money); });
  return seconds(too_long - 1);
}

// 2 for a script that may pay for both bytes and slots, which gets half of the money for each.
double Budget::meters_of(const JobNeeds& needs) const {
  return needs.script && is_timed(needs.shape) && needs.shape.may_leave_reservation() ? 2 : 1;
}

// Bytes are capped on a reservation too, as nothing promises that the job will run there. A cap of
// zero would mean none. Google does not say that the cap on a script holds for the sum of its
// statements, so each gets only its share.
JobLimits Budget::limits_of(const JobNeeds& needs, Money room) {
  const Money each_meter = room / meters_of(needs);
  const Bytes affordable = bytes_for(each_meter, needs.shape.work);
  JobLimits limits{std::min(affordable, suite_.max_billed), Bytes(unknown),
                   is_timed(needs.shape) ? time_for(each_meter) : suite_.timeout, room};
  if (needs.billed_is_sure) limits.billed = std::min(limits.billed, with_headroom(needs.billed));
  limits.billed = std::max(limits.billed, Bytes(1));
  if (needs.script) {
    const Bytes share = std::min(affordable / billable_statements(needs.shape), limits.billed);
    limits.billed_by_statement = std::max(share, Bytes(1));
  }
  return limits;
}

std::variant<JobLimits, Halt> Budget::allow(const JobNeeds& needs, Money held_back) {
  // The budget that is named is a little over, so that rounding error cannot make it too small.
  const auto short_of = [&](Money each_meter, std::string why) {
    const Money needed = spent_ + held_back + each_meter * meters_of(needs);
    return Halt{Halt::Cause::budget, std::move(why), needed * (1 + 1e-12)};
  };
  const Money room = left() - held_back;
  if (!known(room) || (is_timed(needs.shape) && !known(at_full_load(shortest_limit))))
    return Halt{Halt::Cause::unpriced, prices_.why_unpriced(edition_)};
  if (const Bytes least = needs.script ? needs.billed_by_statement : needs.billed;
      least > suite_.max_billed) {
    return Halt{Halt::Cause::failed, fmt::format("Not submitted: {}.", over_max_billed(least))};
  }

  const JobLimits limits = limits_of(needs, room);
  if (const WallTime least = std::min(std::max(shortest_limit, needs.elapsed * 2), suite_.timeout);
      limits.time < least) {
    const double seconds = std::ceil(least.in(unit::wall_second));
    return short_of(at_full_load(unit::wall_second * seconds),
                    fmt::format("That pays for the whole reservation for {} s.", seconds));
  }
  if (limits_time() && needs.slot_time > SlotTime(0)) {
    const Money before =
        prices_.of_slots(edition_, needs.slot_time, std::max(needs.elapsed, shortest_limit));
    if (before > room)
      return short_of(before, "An earlier run showed that it needs that much slot time.");
  }
  // A query on a reservation is tried whatever its bytes: BigQuery either ignores the byte cap
  // there, or refuses the query free of charge.
  if (reserved_ && !needs.script && !needs.met_cap && !needs.shape.may_leave_reservation())
    return limits;

  Bytes least = needs.billed_is_sure ? needs.billed : std::max(needs.billed, least_billed);
  // Without room for twice its known bytes, a loop would be cancelled sooner than last time.
  if (needs.shape.open_ended) least = least * 2;
  if (least <= bytes_for(room / meters_of(needs), needs.shape.work) &&
      !(needs.billed_by_statement > limits.billed_by_statement))
    return limits;
  const Bytes by_shares = needs.billed_by_statement * billable_statements(needs.shape);
  std::string why;
  if (reserved_)
    why = "On a reservation too, bytes are capped at what is left at on-demand prices. ";
  if (by_shares > least)
    why += "Each statement of a script is capped alike, so all need room for the largest.";
  else if (needs.shape.open_ended)
    why += "A script that loops or calls needs room for twice what it is known to bill.";
  return short_of(prices_.of_bytes(std::max(least, by_shares), needs.shape.work), why);
}

// Statements such as DROP use no slots to speak of, so they get their time whatever is left.
std::variant<JobLimits, Halt> Budget::allow_tear_down(const JobNeeds& needs) {
  JobLimits limits = limits_of(needs, left());
  if (needs.shape.is_free()) {
    limits.time = std::min(std::max(limits.time, tear_down_limit), suite_.timeout);
    limits.cost = Money(infinity);
  }
  if (limits.time < std::min(shortest_limit, suite_.timeout)) return Halt{Halt::Cause::budget};
  return limits;
}

Money Budget::room_for_tear_down(const JobNeeds& needs) {
  const Money bytes = prices_.of_bytes(needs.billed, needs.shape.work);
  if (needs.shape.is_free() || !is_timed(needs.shape)) return bytes;
  return std::max(bytes, at_full_load(shortest_limit)) * meters_of(needs);
}

}  // namespace bqworth::bigquery
