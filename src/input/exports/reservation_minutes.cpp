#include "input/exports/reservation_minutes.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "input/exports/rows.hpp"

namespace bqworth {

std::vector<ReservationMinute> read_reservation_minutes(const std::vector<std::string>& paths,
                                                        Sources& sources) {
  std::vector<ReservationMinute> minutes;
  read_export({"reservations",
               {"reservation_id", "period_start"},
               {"slot_capacity", "period_autoscale_slot_seconds"},
               paths},
              sources, [&](const ExportRow& row) -> StoreRow {
                ReservationMinute minute{
                    lower_case(row.name("reservation_id")), row.time("period_start"),
                    unit::slot_second * 60 * row.figure("slot_capacity"),
                    unit::slot_second * row.figure("period_autoscale_slot_seconds")};
                return [&minutes, minute] { minutes.push_back(minute); };
              });
  // Of two records of one minute the larger comes first: the other was taken while it ran.
  std::ranges::sort(minutes, [](const ReservationMinute& a, const ReservationMinute& b) {
    return std::tie(a.reservation, a.start, b.autoscaled, b.baseline) <
           std::tie(b.reservation, b.start, a.autoscaled, a.baseline);
  });
  const auto repeats =
      std::unique(minutes.begin(), minutes.end(), [](const auto& a, const auto& b) {
        return a.reservation == b.reservation && a.start == b.start;
      });
  minutes.erase(repeats, minutes.end());
  return minutes;
}

}  // namespace bqworth
