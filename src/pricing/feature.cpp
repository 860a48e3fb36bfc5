#include "pricing/feature.hpp"

#include <algorithm>

#include "core/job_table.hpp"

namespace bqworth {

bool allows(Rate compute, Feature feature) {
  const FeatureName& entry = feature_names.at(static_cast<std::size_t>(feature));
  if (compute == Rate::on_demand) return entry.on_demand;
  return compute != Rate::standard || entry.on_standard;
}

bool allows(Rate compute, Features features) {
  for (std::size_t each = 0; each < feature_count; ++each) {
    const auto feature = static_cast<Feature>(each);
    if (features.has(feature) && !allows(compute, feature)) return false;
  }
  return true;
}

Features features_of(const JobTable& table, std::size_t row) {
  constexpr SlotTime most_for_a_mib = unit::slot_second * 256;
  Features features = table.features[row];
  // A job that did run on demand was within the limit, whatever its slot time.
  if (table.paid_by[row] == PaidBy::on_demand || table.outcome[row] != Outcome::succeeded ||
      table.work[row] != Work::query || table.form[row] == RowForm::second)
    return features;
  const Bytes least = least_billed * static_cast<double>(table.jobs_in(row));
  if (table.slot_time[row] > most_for_a_mib * std::max(table.billed[row], least).in(unit::mib))
    features.add(Feature::heavy_compute);
  return features;
}

int default_slot_quota(std::string_view location) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, location) > 0;
  };
  if (location == "us") return 10'000;
  if (location == "eu") return 5000;
  if (location == "us-east1") return 4000;
  if (is_among({"asia-south1", "asia-southeast1", "europe-west2", "us-central1", "us-west1"}))
    return 2000;
  if (is_among({"asia-east1", "asia-northeast1", "asia-northeast3", "asia-southeast2",
                "australia-southeast1", "europe-north1", "europe-west1", "europe-west3",
                "europe-west4", "northamerica-northeast1", "southamerica-east1", "us-east4"}))
    return 1000;
  return 500;
}

}  // namespace bqworth
