// Reads an export of INFORMATION_SCHEMA.RESERVATIONS_TIMELINE.
#pragma once

#include <string>
#include <vector>

#include "analysis/history/current.hpp"
#include "input/sources.hpp"

namespace bqworth {

// Each reservation's minute once, by name in lower case and then by time.
std::vector<ReservationMinute> read_reservation_minutes(const std::vector<std::string>& paths,
                                                        Sources& sources);

}  // namespace bqworth
