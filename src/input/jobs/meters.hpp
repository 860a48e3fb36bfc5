// Says what each job was paid by, where its file shows that.
#pragma once

#include "input/jobs/draft.hpp"

namespace bqworth::jobs {

// Fills the table's `paid_by`. Where the meter is not shown, a job that processed bytes and billed
// none gets unknown billed bytes: in a reservation that zero is no price.
void settle_meters(Draft& draft);

}  // namespace bqworth::jobs
