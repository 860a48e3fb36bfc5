// Whether two variants ran the same stages over the same records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/runs/measurable.hpp"

namespace bqworth {

enum class Likeness : std::uint8_t { no_plans, identical, different, not_comparable };

// What a variant's runs showed most often.
struct Modal {
  std::string value;     // as the job table has it; empty if no run has a plan
  std::size_t runs = 0;  // that showed it
  bool stable = false;   // there are several runs, and all did
};

struct PlanSummary {
  Modal stages;
  Modal records;

  std::vector<std::string> stage_names() const;
  double records_read() const;
};

std::vector<JobKey> plan_keys();
PlanSummary plan_of(const JobTable& jobs, const JobIndices& runs);

// BigQuery adapts a plan while it runs, so nothing is claimed unless each side was stable.
Likeness likeness(const Modal& a, const Modal& b);

}  // namespace bqworth
