// Runs a program from PATH, without a shell, for what it prints.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace bqworth::bigquery {

// Nothing if the program is missing, fails, prints over 64 KiB or takes longer than `timeout`. It
// gets no input, and its standard error is dropped, as that may hold secrets.
std::optional<std::string> output_of_command(const std::vector<std::string>& words,
                                             std::chrono::milliseconds timeout);

}  // namespace bqworth::bigquery
