// Reads times as spreadsheets and consoles show them: "3/25/2026 1:00 PM", "25 Mar 2026 13:00 CET".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/jobs/records/record.hpp"

namespace bqworth::records {

// `text` has the year first, 24 hours and an offset. It is empty, or no valid time, if the
// `problem` holds.
struct RespeltTime {
  std::string text;
  std::string_view problem = {};  // continues the sentence "start_time is X, "
};
RespeltTime respell_time(std::string_view written, DateOrder order);

// What a time such as "3/25/2026 13:00" proves, or `unsettled` for "3/4/2026 13:00". Nothing if it
// does not start with a day and a month in digits.
std::optional<DateOrder> order_shown_by(std::string_view written);

}  // namespace bqworth::records
