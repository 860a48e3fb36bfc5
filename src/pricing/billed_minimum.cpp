#include "pricing/billed_minimum.hpp"

#include <algorithm>
#include <cmath>

namespace bqworth {

RunBytes::RunBytes(Bytes billed_bytes, Bytes processed, Bytes least_by_tables)
    : billed(billed_bytes),
      least(std::min(
          billed, known(least_by_tables) ? std::max(least_by_tables, least_billed) : least_billed)),
      read(known(processed) ? std::min(processed, billed) : billed) {
  if (billed == Bytes(0) || std::fmod(billed.count(), least_billed.count()) != 0) return;
  // More than rounding up to a MiB explains is the minimum of tables that the file does not name.
  if (billed - read > billed / 10) least = billed;
  if (billed == least && !known(processed)) read = Bytes(unknown);
}

BilledCurve::Ramps::Ramps(std::vector<Ramp> ramps) {
  const auto bend = [](const Ramp& ramp) {
    return ramp.slope > 0 ? ramp.level / ramp.slope : infinity;
  };
  std::ranges::sort(ramps, {}, [&](const Ramp& ramp) { return std::pair(bend(ramp), ramp.level); });
  lines_.assign(1, {0, 0});
  for (const Ramp& ramp : ramps) {
    if (bends_.empty() || bends_.back() != bend(ramp)) {
      bends_.push_back(bend(ramp));
      lines_.push_back({0, lines_.back().slope});
    }
    lines_.back().slope += ramp.slope;
    lines_[lines_.size() - 2].level += ramp.level;
  }
  for (std::size_t i = bends_.size(); i-- > 0;) lines_[i].level += lines_[i + 1].level;
}

double BilledCurve::Ramps::at(double factor) const {
  const auto passed = std::ranges::upper_bound(bends_, factor) - bends_.begin();
  const Ramp& line = lines_[static_cast<std::size_t>(passed)];
  return line.level + line.slope * factor;
}

BilledCurve::BilledCurve(std::span<const RunBytes> runs) {
  constexpr double most_hidden = 0.01;
  Bytes billed(0);
  Bytes hidden(0);
  Bytes read_in_all(0);
  const auto read_at_most = [](const RunBytes& run) {
    return known(run.read) ? run.read : run.billed;
  };
  for (const RunBytes& run : runs) {
    billed += run.billed;
    read_in_all += read_at_most(run);
    if (!known(run.read)) hidden += run.billed;
  }
  if (!(billed > Bytes(0))) return;

  std::vector<Ramps::Ramp> smaller;
  std::vector<Ramps::Ramp> larger;
  for (const RunBytes& run : runs) {
    smaller.push_back({run.least.in(billed), run.billed.in(billed)});
    larger.push_back({run.billed.in(billed), read_at_most(run).in(billed)});
  }
  smaller_ = Ramps(std::move(smaller));
  larger_ = Ramps(std::move(larger));
  read_ = hidden.in(billed) > most_hidden ? unknown : read_in_all.in(billed);
}

double BilledCurve::at(double factor) const {
  if (factor == 1) return 1;
  if (factor < 1) return smaller_.at(factor);
  return known(read_) ? larger_.at(factor) : unknown;
}

}  // namespace bqworth
