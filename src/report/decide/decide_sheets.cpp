// A decision as a workbook, in which the net present value follows from each quantity and rate.
// Where inputs are integrated over, a sum of lines can miss its total in the fourth digit.
#include <fmt/core.h>

#include <array>

#include "report/decide/decide_report.hpp"
#include "report/ledger.hpp"

namespace bqworth {
namespace {

constexpr std::array timings{LineMonths::Timing::from_first_month, LineMonths::Timing::later,
                             LineMonths::Timing::once};

std::string month_key(std::size_t month) { return fmt::format("month_{}", month + 1); }

class DecisionBook {
 public:
  explicit DecisionBook(const Model& model) {
    assumptions_.add_row()
        .set("assumption", "discount rate")
        .set("as_given", model.discount_rate.typed)
        .set(
            "mean",
            model.discount_rate.distribution.is_exact() ? Entry::Kind::factor : Entry::Kind::number,
            model.discount_rate.mean().count())
        .set("unit", "a year");
    rate_ = assumptions_.cell("mean");
    for (const GivenFigure& figure : model.figures) {
      if (figure.path == model.discount_rate.path) continue;
      add_assumption(assumptions_, figure.path, figure.typed, figure.distribution.mean(),
                     base_unit_of(figure.dimension));
    }
  }

  void add(const ScenarioView& view) {
    const std::size_t base = flow_.size();
    for (std::size_t i = 0; i < view.result.options.size(); ++i) {
      const OptionResult& option = view.result.options[i];
      const Lines lines = add_lines(view.scenario, option);
      const std::size_t first = flow_.size();
      for (std::size_t month = 0; month < option.months.discounts.size(); ++month)
        add_month(view.scenario, option, lines, month, base + month);
      OptionRow& row = summary_.emplace_back(OptionRow{view, i});
      row.monthly_cost = lines.blocks.front().total.adjusted_to(option.monthly_cost.value.count());
      row.one_off_cost = lines.blocks.back().total;
      if (!option.proposal) continue;
      row.net_present_value = sum(flow_.cells("present_saving", first, flow_.size()))
                                  .adjusted_to(option.proposal->net_present_value.value.count());
    }
    for (const SweepPoint& point : view.result.sweep) {
      for (std::size_t i = 0; i < point.options.size(); ++i) sweep_.push_back({view, point, i});
    }
  }

  void finish(Report& report, const DecideResult& result) {
    add_price_rows(assumptions_, result.prices, result.price_list);
    Sheet summary = option_columns().sheet("Summary", summary_);
    Sheet lines = ledger_.take();
    Sheet sweep = sweep_columns(result.axes).sheet("Sweep", sweep_);
    for (Sheet* sheet : {&summary, &assumptions_, &lines, &flow_, &schedule_, &sweep}) {
      if (sheet == (result.axes.empty() ? result.parts.cash_flow ? &flow_ : &summary : &sweep))
        report.tidy_sheet = report.sheets.size();
      report.sheets.push_back(std::move(*sheet));
    }
  }

 private:
  // By timing: where an option's lines stand in the ledger, and where in the schedule they start.
  struct Lines {
    std::array<Ledger::Block, timings.size()> blocks;
    std::array<std::size_t, timings.size()> scheduled{};
  };

  Term discount(const Term& months, double expected) const {
    return raised(1 + rate_, months / -12).standing_for(expected);
  }

  Lines add_lines(const Scenario& scenario, const OptionResult& option) {
    constexpr std::array totals{"total in the first month", "total a month of what starts later",
                                "total one-off"};
    Lines lines;
    for (std::size_t i = 0; i < timings.size(); ++i) {
      lines.scheduled.at(i) = schedule_.size();
      BilledLines billed;
      for (const LineMonths& line : option.months.lines) {
        if (line.timing != timings.at(i)) continue;
        billed.push_back(line.line);
        schedule_.add_row()
            .set("scenario", scenario.name)
            .set("option", option.name)
            .set("line", line.line.label)
            .set("discount_factor", "");
        if (line.timing == LineMonths::Timing::once)
          schedule_.set("discount_factor", Entry::Kind::factor,
                        discount(line.due.count(), line.discount));
        for (std::size_t month = 0; month < line.multiples.size(); ++month)
          schedule_.set(month_key(month), Entry::Kind::factor, line.multiples[month]);
      }
      lines.blocks.at(i) = ledger_.add(scenario, option.name, billed, totals.at(i));
    }
    return lines;
  }

  // The costs of one timing, each times its cells in those columns of the schedule.
  Term scheduled(const Lines& lines, LineMonths::Timing timing,
                 const std::vector<std::string>& keys) const {
    const Ledger::Block& block = lines.blocks.at(static_cast<std::size_t>(timing));
    const std::size_t first = lines.scheduled.at(static_cast<std::size_t>(timing));
    std::vector<Cells> factors{ledger_.costs(block)};
    for (const std::string& key : keys)
      factors.push_back(schedule_.cells(key, first, first + block.end - block.first));
    return sum_of_products(factors);
  }

  void add_month(const Scenario& scenario, const OptionResult& option, const Lines& lines,
                 std::size_t month, std::size_t base) {
    using enum Entry::Kind;
    using enum LineMonths::Timing;
    const std::string key = month_key(month);
    flow_.add_row(scenario.currency)
        .set("scenario", scenario.name)
        .set("currency", scenario.currency.code)
        .set("option", option.name)
        .set_count("month", month + 1)
        .set("running_cost", money,
             scheduled(lines, from_first_month, {key}) + scheduled(lines, later, {key}))
        .set("one_off_cost", money, scheduled(lines, once, {key}));
    flow_.set("discount_factor", factor,
              discount(flow_.cell("month"), option.months.discounts[month]));
    flow_.set("present_cost", money,
              flow_.cell("running_cost") * flow_.cell("discount_factor") +
                  scheduled(lines, once, {key, "discount_factor"}));
    if (!option.proposal) return;

    const auto saved = [&](const char* column) {
      return flow_.cell(column, base) - flow_.cell(column);
    };
    const Term saving = saved("running_cost") + saved("one_off_cost");
    const std::vector<MonthResult>& months = option.proposal->months;
    const bool simulated = month < months.size();
    flow_.set("present_saving", money, saved("present_cost"))
        .set("saving", money,
             simulated && !known(saving.value()) ? months[month].saving.count() : saving);
    const Term so_far =
        flow_.cell("saving") + (month > 0 ? flow_.cell("saving_so_far", flow_.size() - 2) : 0);
    if (simulated) {
      flow_.set("saving_so_far", money, months[month].so_far,
                so_far.adjusted_to(months[month].so_far.value.count()));
    } else {
      flow_.set("saving_so_far", money, so_far);
    }
  }

  std::vector<OptionRow> summary_;
  std::vector<SweepRow> sweep_;
  Sheet assumptions_{"Assumptions"};
  Sheet flow_{"Cash flow"};
  Sheet schedule_{"Schedule"};
  Ledger ledger_{"option"};
  Term rate_ = 0;
};

}  // namespace

void add_decide_sheets(Report& report, const std::vector<ScenarioView>& views) {
  const DecideResult& result = views.front().whole;
  DecisionBook book(result.model);
  for (const ScenarioView& view : views) book.add(view);
  book.finish(report, result);
}

}  // namespace bqworth
