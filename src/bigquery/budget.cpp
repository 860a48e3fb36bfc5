#include "bigquery/budget.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bqworth::bigquery {
namespace {

constexpr Bytes largest_cap = unit::pib * 1024;
// BigQuery is unlikely to stop a job sooner.
constexpr WallTime shortest_limit = unit::wall_second * 10;
constexpr WallTime tear_down_limit = unit::wall_second * 60;
// The further statements that a script which loops or calls is given room for.
constexpr std::size_t open_ended_statements = 10;

// Room for a table that has grown, and for the rounding and the floor of each table.
Bytes with_headroom(Bytes billed) { return billed * 2 + least_billed * 10; }

Bytes most_billed_by(const JobFacts& job) {
  const Bytes by_statements = job.statement_cap * static_cast<double>(job.statement_count);
  return by_statements > job.cap ? by_statements : job.cap;
}

double shares_of(const SqlShape& shape) {
  const std::size_t shares =
      shape.statements - shape.free_statements + (shape.open_ended ? open_ended_statements : 0);
  return static_cast<double>(std::max(shares, std::size_t{1}));
}

}  // namespace

std::string over_max_billed(Bytes least) {
  return fmt::format("this would bill {:.4g} GiB or more, which is over the suite's max_billed",
                     least.in(unit::gib));
}

Budget::Budget(Money total, const Suite& suite, JobPrices& prices)
    : total_(total), suite_(suite), prices_(prices) {}

const JobCost& Budget::count(const JobRecord& record) {
  const JobFacts& job = record.job;
  // Only its statements name a script's reservation.
  const bool hides_meter = job.statement_type == "SCRIPT" && job.statements.empty();
  if (record.step.purpose == Purpose::probe && !job.failure) reserved_ = job.names_slots();
  if (job.names_slots()) {
    seen_slots_ = true;
    edition_ = job.edition;
  } else if (job.billed > Bytes(0) && !hides_meter) {
    reserved_ = false;
  }
  JobCost cost;
  cost.on_slots = job.names_slots() || reserved_;
  if (cost.on_slots) {
    const WallTime elapsed = known(job.elapsed()) ? job.elapsed() : suite_.timeout;
    cost.at_cap = !known(job.slot_time);
    cost.amount =
        cost.at_cap ? at_full_load(elapsed) : prices_.of_slots(edition_, job.slot_time, elapsed);
  } else {
    cost.at_cap = !known(job.billed);
    cost.amount = prices_.of_bytes(cost.at_cap ? most_billed_by(job) : job.billed, job.work());
  }
  spent_ += cost.amount;
  return costs_.emplace_back(cost);
}

// To the nearest byte, so that rounding error refuses no job that fits exactly.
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
  double fits = 0;
  double too_long = std::ceil(suite_.timeout.in(unit::wall_second));
  while (too_long - fits > 1) {
    const double middle = std::floor((fits + too_long) / 2);
    (at_full_load(unit::wall_second * middle) <= money ? fits : too_long) = middle;
  }
  return unit::wall_second * fits;
}

// A cap of zero would mean none. Google does not say that the cap on a script holds for the sum of
// its statements, so each gets only its share.
JobLimits Budget::limits_of(const JobNeeds& needs, Bytes affordable, WallTime time) const {
  JobLimits limits{std::min(affordable, suite_.max_billed), Bytes(unknown), time};
  if (needs.billed_is_sure) limits.billed = std::min(limits.billed, with_headroom(needs.billed));
  limits.billed = std::max(limits.billed, Bytes(1));
  if (needs.script) {
    const Bytes share = std::min(affordable / shares_of(needs.shape), limits.billed);
    limits.billed_by_statement = std::max(share, Bytes(1));
  }
  return limits;
}

std::variant<JobLimits, Halt> Budget::allow(const JobNeeds& needs, Money held_back) {
  // A little over, so that rounding error does not refuse that very amount.
  const auto short_of = [&](Money room, std::string why) {
    return Halt{Halt::Cause::budget, "", (spent_ + held_back + room) * (1 + 1e-12), std::move(why)};
  };
  const Money left = total_ - spent_;
  const bool timed = limits_time() || needs.shape.picks_meter;
  if (!known(left) || (timed && !known(at_full_load(shortest_limit))))
    return Halt{Halt::Cause::unpriced, prices_.gap(edition_)};
  if (const Bytes least = std::max(needs.billed, needs.billed_by_statement);
      least > suite_.max_billed) {
    return Halt{Halt::Cause::failed, fmt::format("Not submitted: {}.", over_max_billed(least))};
  }

  const WallTime time = timed ? time_for(left - held_back) : suite_.timeout;
  if (const WallTime least = std::min(std::max(shortest_limit, needs.elapsed * 2), suite_.timeout);
      time < least) {
    const double seconds = std::ceil(least.in(unit::wall_second));
    return short_of(at_full_load(unit::wall_second * seconds),
                    fmt::format("That pays for the whole reservation for {} s.", seconds));
  }
  // In a reservation bytes cost nothing, so their cap must not refuse the job.
  if (reserved_ && !needs.shape.picks_meter) return limits_of(needs, largest_cap, time);

  const Bytes affordable = bytes_for(left - held_back, needs.shape.work());
  const JobLimits limits = limits_of(needs, affordable, time);
  const Bytes least = needs.billed_is_sure ? needs.billed : std::max(needs.billed, least_billed);
  if (least <= affordable && !(needs.billed_by_statement > limits.billed_by_statement))
    return limits;
  const Bytes by_shares = needs.billed_by_statement * shares_of(needs.shape);
  return short_of(
      prices_.of_bytes(std::max(least, by_shares), needs.shape.work()),
      by_shares > least
          ? "Each statement of a script is capped alike, so all need room for the largest."
          : "");
}

JobLimits Budget::allow_anyway(const JobNeeds& needs) {
  const Money left = total_ - spent_;
  const WallTime time = limits_time() ? std::max(time_for(left), tear_down_limit) : suite_.timeout;
  return limits_of(
      needs,
      reserved_ && !needs.shape.picks_meter ? largest_cap : bytes_for(left, needs.shape.work()),
      std::min(time, suite_.timeout));
}

}  // namespace bqworth::bigquery
