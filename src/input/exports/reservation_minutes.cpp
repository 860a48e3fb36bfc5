#include "input/exports/reservation_minutes.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "input/exports/rows.hpp"

namespace bqworth {
namespace {

// Jobs name a reservation as "project:location.name", which is also the view's reservation_id.
std::string reservation_in(const ExportRow& row) {
  if (row.has("reservation_id") || !row.has("reservation_name")) return row.name("reservation_id");
  std::string name = row.text("reservation_name");
  if (!row.has("project_id") || !row.has("location") || name.find(':') != std::string::npos)
    return name;
  return row.text("project_id") + ":" + row.text("location") + "." + name;
}

}  // namespace

std::vector<ReservationMinute> read_reservation_minutes(const std::vector<std::string>& paths,
                                                        Sources& sources) {
  std::vector<ReservationMinute> minutes;
  read_export({"reservations",
               {"reservation_id", "reservation_name", "project_id", "location", "period_start"},
               {"slot_capacity", "period_autoscale_slot_seconds"},
               paths,
               records::ExportKind::reservations},
              sources, [&](const ExportRow& row) -> StoreRow {
                ReservationMinute minute{
                    lower_case(reservation_in(row)), row.time("period_start"),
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
