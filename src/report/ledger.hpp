// The sheets that every workbook has: cost lines as quantity times rate, and what was assumed.
#pragma once

#include <string>
#include <vector>

#include "pricing/billed_line.hpp"
#include "pricing/price_account.hpp"
#include "report/sheet.hpp"

namespace bqworth {

class Ledger {
 public:
  // Where some lines stand, and the cell that adds them up.
  struct Block {
    std::size_t first = 0;
    std::size_t end = 0;
    Term total = 0;
  };

  // `owner_key` heads the column that says whose lines they are: "option".
  explicit Ledger(std::string owner_key) : owner_key_(std::move(owner_key)) {}

  // `total` names their sum: "total a month". One line may go without. No lines add no rows.
  Block add(const Scenario& scenario, std::string_view owner, const BilledLines& lines,
            std::string_view total);
  Cells costs(const Block& block) const { return sheet_.cells("cost", block.first, block.end); }

  Sheet take() { return std::move(sheet_); }

 private:
  std::string owner_key_;
  Sheet sheet_{"Cost lines"};
};

// One row for each price, and for each figure that changes what a scenario charges.
void add_price_rows(Sheet& assumptions, const std::vector<PriceAccount>& accounts,
                    const PriceList& prices);
Sheet assumptions_sheet(const std::vector<PriceAccount>& accounts, const PriceList& prices);

// Starts a row of assumptions. It is a record: no formula follows it.
Sheet& add_assumption(Sheet& assumptions, std::string_view name, std::string_view as_given,
                      double value, std::string_view unit);

}  // namespace bqworth
