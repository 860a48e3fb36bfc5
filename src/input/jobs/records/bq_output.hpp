// What the bq program writes into a redirected file, besides or instead of the rows.
#pragma once

#include <string_view>

namespace bqworth::records {

// Passes over blank lines, lines of progress, and the statements that bq echoes for a script.
std::string_view after_bq_preamble(std::string_view head);

// Throws a Fault that repeats bq's error, if `body` is one.
void refuse_bq_error(std::string_view body);

}  // namespace bqworth::records
