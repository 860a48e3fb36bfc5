#include "input/jobs/meters.hpp"

namespace bqworth::jobs {

void settle_meters(Draft& draft) {
  // A script's parent names no reservation, wherever its statements ran.
  const auto on_demand_if_unnamed = [&](std::size_t row) {
    const Role role = draft.roles[row];
    return role.says_on_demand || (role.shows_meter && !role.script && !role.in_edition);
  };
  JobTable& table = draft.table;
  for (std::size_t row = 0; row < draft.size(); ++row) {
    if (!draft.roles[row].doubtful_zero || on_demand_if_unnamed(row) ||
        table.billed[row] != Bytes(0))
      continue;
    table.billed.set(row, Bytes(unknown));
    table.bytes_basis[row] = BytesBasis::missing;
  }
  if (!draft.details.reservation) return;
  const TextColumn& reservations = draft.texts[Draft::reservation_text].column;
  table.paid_by.append(draft.size(), [&](std::size_t row) {
    if (reservations.ids[row] != 0) return PaidBy::reservation;
    return on_demand_if_unnamed(row) ? PaidBy::on_demand : PaidBy::not_shown;
  });
}

}  // namespace bqworth::jobs
