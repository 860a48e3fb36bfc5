// Finds whether a CSV file writes the day or the month first, however far down that shows.
#pragma once

#include <memory>
#include <string>

#include "input/jobs/records/byte_source.hpp"
#include "input/jobs/records/csv_layout.hpp"

namespace bqworth::records {

// Searches the rows in `text` and then in `source`, up to the first date that settles the order.
// What it reads is held in memory, and `source` gives it again.
DateOrder search_date_order(std::string text, std::unique_ptr<ByteSource>& source,
                            const CsvLayout& layout);

}  // namespace bqworth::records
