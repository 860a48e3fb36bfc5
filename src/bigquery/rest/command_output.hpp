// Runs a program from PATH, without a shell, for what it prints.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace bqworth::bigquery {

// Nothing if it is not there, fails, prints over 64 KiB or is silent for `timeout`. It gets no
// input, and its standard error is dropped, as that may hold secrets.
std::optional<std::string> output_of_command(std::vector<std::string> words,
                                             std::chrono::milliseconds timeout);

}  // namespace bqworth::bigquery
