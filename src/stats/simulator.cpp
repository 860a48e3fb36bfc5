#include "stats/simulator.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/parallel.hpp"
#include "core/vectorised.hpp"
#include "stats/program.hpp"
#include "stats/tail.hpp"

namespace bqworth {
namespace {

// Above this many draws, a pilot on a part of them says where to cut each tail.
constexpr std::size_t most_draws_kept = 512;
constexpr std::size_t pilot_divisor = 16;
constexpr double pilot_margin = 5;  // standard errors; a miss only costs a second pass
constexpr std::size_t draws_per_task = 64 * block_size;

struct Tally {
  std::vector<Tail> tails;  // lower and upper for each band
  std::vector<std::size_t> positives;
};

// Two places in a tail; the outer is nearer its end.
template <class Place>
struct Pair {
  Place outer, inner;
};

struct Found {
  std::vector<Pair<double>> ends;  // the draws at the ranks asked for, by tail
  std::vector<std::size_t> positives;
};

Tail::Side side_of(std::size_t tail) {
  return tail % 2 == 0 ? Tail::Side::lower : Tail::Side::upper;
}

BQWORTH_VECTORISED
std::size_t positives_of(std::span<const double> draws) {
  return static_cast<std::size_t>(
      std::ranges::count_if(draws, [](double draw) { return draw > 0; }));
}

// The program's outputs are the banded formulas and then the events.
class Run {
 public:
  Run(const Program& program, std::size_t bands, std::size_t events, std::uint64_t seed,
      Samplers& samplers)
      : program_(program), bands_(bands), events_(events) {
    for (const auto& [stream, distribution] : program.inputs()) {
      sources_.push_back({RandomStream(seed, stream), samplers.of(distribution)});
    }
  }

  Simulated summary(std::size_t draws, double tail_share) const {
    const auto rank = static_cast<std::size_t>(tail_share * static_cast<double>(draws));
    const Found found = find(draws, {rank, rank}).value();
    Simulated result;
    for (std::size_t i = 0; i < found.ends.size(); i += 2)
      result.bands.push_back({found.ends[i].outer, found.ends[i + 1].outer});
    for (const std::size_t count : found.positives)
      result.chances.push_back(static_cast<double>(count) / static_cast<double>(draws));
    return result;
  }

 private:
  struct Source {
    RandomStream stream;
    std::shared_ptr<const Sampler> sampler;
  };

  // Nothing if too few of the draws are numbers.
  std::optional<Found> find(std::size_t draws, Pair<std::size_t> ranks) const {
    if (draws > most_draws_kept) {
      const auto tails = tails_around(draws, ranks);
      if (auto found = tails ? pass(draws, ranks, *tails) : std::nullopt) return found;
    }
    std::vector<Tail> uncut;
    for (std::size_t i = 0; i < 2 * bands_; ++i) uncut.emplace_back(side_of(i));
    return pass(draws, ranks, uncut);
  }

  // Cut where a pilot shows that they will hold those ranks.
  std::optional<std::vector<Tail>> tails_around(std::size_t draws, Pair<std::size_t> ranks) const {
    const std::size_t pilot = draws / pilot_divisor;
    const auto in_pilot = [&](std::size_t rank, double margin) {
      const double expected = static_cast<double>(rank) / pilot_divisor;
      return static_cast<std::size_t>(std::clamp(expected + margin * (std::sqrt(expected) + 1), 0.0,
                                                 static_cast<double>(pilot - 1)));
    };
    const Pair<std::size_t> wider{in_pilot(ranks.outer, -pilot_margin),
                                  in_pilot(ranks.inner, pilot_margin)};
    const std::optional<Found> cuts = find(pilot, wider);
    if (!cuts) return std::nullopt;
    std::vector<Tail> tails;
    for (const auto [outer, inner] : cuts->ends) {
      tails.emplace_back(side_of(tails.size()),
                         wider.outer > 0 ? std::optional(outer) : std::nullopt, inner);
    }
    return tails;
  }

  std::optional<Found> pass(std::size_t draws, Pair<std::size_t> ranks,
                            const std::vector<Tail>& tails) const {
    const Tally empty{tails, std::vector<std::size_t>(events_)};
    std::vector<Tally> tallies((draws + draws_per_task - 1) / draws_per_task, empty);
    for_each_range(tallies.size(), [&](std::size_t first, std::size_t last) {
      Program::Workspace workspace = program_.workspace();
      const std::size_t end = std::min(last * draws_per_task, draws);
      for (std::size_t draw = first * draws_per_task; draw < end; draw += block_size) {
        tally_block(workspace, draw, std::min(block_size, end - draw), tallies[first]);
      }
    });

    std::vector<Pair<std::optional<double>>> ends(tails.size());
    const auto find_ends = [&](std::size_t i) {
      Tail& tail = tallies.front().tails[i];
      for (const Tally& tally : std::span(tallies).subspan(1)) tail.merge(tally.tails[i]);
      ends[i].inner = tail.at_rank(ranks.inner);
      ends[i].outer = ranks.outer < ranks.inner ? tail.at_rank(ranks.outer) : ends[i].inner;
    };
    for_each_index(ends.size(), find_ends, draws > draws_per_task ? 1 : ends.size());

    Found found{{}, empty.positives};
    for (const auto& [outer, inner] : ends) {
      if (!outer || !inner) return std::nullopt;
      found.ends.push_back({*outer, *inner});
    }
    for (const Tally& tally : tallies) {
      for (std::size_t i = 0; i < events_; ++i) found.positives[i] += tally.positives[i];
    }
    return found;
  }

  void tally_block(Program::Workspace& workspace, std::size_t first_draw, std::size_t size,
                   Tally& tally) const {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      sources_[i].sampler->fill(sources_[i].stream, first_draw, program_.input(workspace, i));
    }
    program_.run(workspace);
    for (std::size_t i = 0; i < tally.tails.size(); ++i) {
      tally.tails[i].add(program_.output(workspace, i / 2).first(size));
    }
    for (std::size_t i = 0; i < events_; ++i) {
      tally.positives[i] += positives_of(program_.output(workspace, bands_ + i).first(size));
    }
  }

  const Program& program_;
  std::size_t bands_;
  std::size_t events_;
  std::vector<Source> sources_;
};

bool needs_draws(Formula formula) { return !formula.is_constant() && has_band(formula); }

// A positive multiple of a formula has that multiple of its band, so the two share their tails.
struct Multiple {
  Formula of;
  double factor = 1;
};

Multiple as_multiple(Formula formula) {
  Multiple result{formula};
  while (true) {
    const Graph::Node& node = result.of.graph()->nodes()[result.of.node()];
    if (node.operation != Operation::multiply) return result;
    const std::size_t constant = node.operands[0].is_constant() ? 0 : 1;
    const Formula factor = node.operands[constant];
    if (!factor.is_constant() || factor.constant() <= 0) return result;
    result = {node.operands[1 - constant], result.factor * factor.constant()};
  }
}

}  // namespace

Simulator Simulator::with_at_most(std::size_t draws) const {
  Simulator lighter = *this;
  lighter.sampling_.draws = std::min(draws, sampling_.draws);
  return lighter;
}

Simulated Simulator::simulate(std::span<const Formula> banded, std::span<const Formula> events) {
  std::vector<Formula> outputs;
  std::vector<std::pair<std::size_t, double>> multiples;  // of an output, for each drawn band
  for (const Formula formula : banded) {
    if (!needs_draws(formula)) continue;
    const Multiple multiple = as_multiple(formula);
    const auto found =
        std::ranges::find_if(outputs, [&](Formula output) { return same(output, multiple.of); });
    multiples.emplace_back(found - outputs.begin(), multiple.factor);
    if (found == outputs.end()) outputs.push_back(multiple.of);
  }
  const std::size_t bands = outputs.size();
  std::ranges::copy_if(events, std::back_inserter(outputs), needs_draws);

  Simulated drawn;
  if (!outputs.empty()) {
    const Program program(outputs);
    drawn = Run(program, bands, outputs.size() - bands, sampling_.seed, *samplers_)
                .summary(sampling_.draws, (1 - sampling_.confidence) / 2);
  }

  Simulated result;
  auto multiple = multiples.begin();
  for (const Formula formula : banded) {
    if (needs_draws(formula)) {
      const auto [output, factor] = *multiple++;
      result.bands.push_back({drawn.bands[output].low * factor, drawn.bands[output].high * factor});
    } else {
      const double constant = has_band(formula) ? formula.constant() : unknown;
      result.bands.push_back({constant, constant});
    }
  }
  auto chance = drawn.chances.begin();
  for (const Formula formula : events) {
    const double certain = has_band(formula) ? (formula.constant() > 0 ? 1 : 0) : unknown;
    result.chances.push_back(needs_draws(formula) ? *chance++ : certain);
  }
  return result;
}

}  // namespace bqworth
