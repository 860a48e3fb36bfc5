// The lettered examples are those of Google's page "Understand slots". All demand is synthetic.
#include "pricing/capacity/autoscaler.hpp"

#include <deque>
#include <map>
#include <random>

#include "support/program.hpp"

namespace bqworth::test {
namespace {

constexpr Second noon = 1'772'452'800;

// Slots wanted in each second from noon.
Demand wanting(const std::vector<double>& slots) {
  DemandBuilder builder({noon, noon + static_cast<Second>(slots.size())});
  Second second = noon;
  for (const double each : slots) {
    builder.add({{second, second + 1}, static_cast<SlotMicros>(each * one_slot)});
    ++second;
  }
  return builder.finish();
}

double slot_seconds(SlotTime time) { return time.in(unit::slot_second); }

struct Stepped {
  double charged = 0;
  double p95 = 0;
  double longest = 0;
};

// The documented rules, one second and one piece of work at a time. Demand is in whole slots.
Stepped stepped(const std::vector<double>& slots, const Reservation& reservation) {
  const int standing = std::max(reservation.baseline, reservation.committed);
  const double room = reservation.maximum - reservation.baseline;
  std::deque<std::pair<std::size_t, double>> queue;
  std::map<std::size_t, double> waited;
  Stepped result;
  double level = 0;
  double backlog = 0;
  double work = 0;
  std::size_t hold_ends = 0;
  for (std::size_t t = 0; t < slots.size() || backlog > 0 || level > 0; ++t) {
    if (t < slots.size() || backlog > 0) result.charged += standing;
    if (t < slots.size() && slots[t] > 0) {
      queue.emplace_back(t, slots[t]);
      backlog += slots[t];
      work += slots[t];
    }
    const double want = std::clamp(50 * std::ceil((backlog - standing) / 50), 0.0, room);
    if (want > level) hold_ends = t + (reservation.fluid_scaling ? 0 : 60);
    if (want > level || t >= hold_ends) level = want;
    result.charged += level;
    for (double free = standing + level; free > 0 && !queue.empty();) {
      const double done = std::min(free, queue.front().second);
      waited[t - queue.front().first] += done;
      free -= done;
      backlog -= done;
      if ((queue.front().second -= done) == 0) queue.pop_front();
    }
  }
  double so_far = 0;
  for (const auto [wait, done] : waited) {
    if (20 * so_far < 19 * work) result.p95 = static_cast<double>(wait);
    result.longest = static_cast<double>(wait);
    so_far += done;
  }
  return result;
}

}  // namespace

TEST_CASE("example A: a burst is held for a minute, and then the level follows demand down") {
  std::vector<double> slots(61);
  slots[0] = 100;
  slots[60] = 50;
  CHECK(slot_seconds(replay(wanting(slots), {.maximum = 2000}).charged()) == 100 * 60 + 50);
}

TEST_CASE("example B: a new peak restarts the hold for the whole level") {
  std::vector<double> slots(31);
  slots[0] = 100;
  slots[30] = 200;
  const SlotAccount account = replay(wanting(slots), {.maximum = 2000});
  CHECK(slot_seconds(account.charged()) == 30 * 100 + 60 * 200);
  CHECK(slot_seconds(account.hold) == 29 * 100 + 59 * 200);
}

TEST_CASE("examples C and E: the maximum holds the baseline, and idle commitments come on top") {
  CHECK(capacity_of({.baseline = 700, .maximum = 1300}) == 1300);
  CHECK(capacity_of({.baseline = 1000, .maximum = 1500, .committed = 1600}) == 2100);
}

TEST_CASE("fluid scaling drops the hold and keeps the step") {
  const SlotAccount account = replay(wanting({10}), {.maximum = 2000, .fluid_scaling = true});
  CHECK(slot_seconds(account.charged()) == 50);
  CHECK(slot_seconds(account.rounding) == 40);
}

TEST_CASE("thirds that add up to a step do not buy the next one") {
  const Instant start{std::chrono::seconds(noon)};
  DemandBuilder builder({noon, noon + 3});
  for (int job = 0; job < 3; ++job) {
    for (const Load& load :
         spread_evenly(SlotTime(50'000), start, start + std::chrono::seconds(3))) {
      builder.add(load);
    }
  }
  const Reservation fluid{.maximum = 2000, .fluid_scaling = true};
  CHECK(slot_seconds(replay(builder.finish(), fluid).charged()) == 150);
}

TEST_CASE("a job's slot time is spread over the parts of the seconds that it ran in") {
  const Instant start = Instant(std::chrono::seconds(noon)) + std::chrono::milliseconds(750);
  const auto loads = spread_evenly(SlotTime(2750), start, start + std::chrono::milliseconds(2750));
  CHECK(loads[0].each == 250'000);
  CHECK(loads[1].each == one_slot);
  CHECK(loads[1].span.seconds() == 2);
  CHECK(loads[2].each == 500'000);
}

TEST_CASE("a backlog of years is billed in full without being walked") {
  const SlotAccount account = replay(wanting({5e10}), {.maximum = 50});
  CHECK(slot_seconds(account.charged()) == 5e10);
  CHECK(account.delay.p95 == WallTime(infinity));
  CHECK(account.delay.longest == unit::wall_second * (1e9 - 1));
}

TEST_CASE("on random demand the replay equals the rules stepped by the second") {
  std::mt19937 random(5);
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<double> slots;
    double work = 0;
    while (slots.size() < 400) {
      const int level = below(3) == 0 ? 0 : below(below(4) == 0 ? 1500 : 200);
      const int seconds = 1 + below(below(3) == 0 ? 90 : 4);
      slots.insert(slots.end(), static_cast<std::size_t>(seconds), level);
      work += level * seconds;
    }
    Reservation reservation{.baseline = 50 * below(4), .committed = 50 * below(2) * below(6)};
    reservation.maximum = std::max(50, reservation.baseline + 50 * below(20));
    const Span period{noon, noon + static_cast<Second>(slots.size())};
    SlotTime classic(0);
    for (const bool fluid : {false, true}) {
      INFO("trial ", trial, ", fluid ", fluid);
      reservation.fluid_scaling = fluid;
      const SlotAccount account = replay(wanting(slots), reservation, period);
      const Stepped expected = stepped(slots, reservation);
      CHECK(slot_seconds(account.charged()) == expected.charged);
      CHECK(account.delay.p95.in(unit::wall_second) == expected.p95);
      CHECK(account.delay.longest.in(unit::wall_second) == expected.longest);
      const WallTime p95 = unit::wall_second * expected.p95;
      CHECK(meets_delay(wanting(slots), capacity_of(reservation), p95));
      if (expected.p95 > 0)
        CHECK(!meets_delay(wanting(slots), capacity_of(reservation), p95 - unit::wall_second));
      CHECK(slot_seconds(account.used) == work);  // none is lost to the backlog
      CHECK(std::min({account.rounding, account.hold, account.idle}) >= SlotTime(0));
      CHECK(account.charged() == account.used + account.rounding + account.hold + account.idle);
      if (fluid) CHECK(account.charged() <= classic);
      classic = account.charged();
    }
  }
}

}  // namespace bqworth::test
