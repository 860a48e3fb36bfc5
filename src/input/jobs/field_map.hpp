// Which fields of a record one request needs, and where each source keeps them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "input/jobs/field_names.hpp"
#include "input/jobs/read_jobs.hpp"
#include "input/jobs/records/schema.hpp"

namespace bqworth::jobs {

// A name under which a source keeps a field.
struct Binding {
  Field field;
  std::uint32_t rank;  // the lowest is preferred
};

struct KeyPlan {
  JobKey key;
  std::optional<Field> field;                  // where the key names a fact that every source has
  records::Slot slot = records::Schema::root;  // of a column with the key's own name
  bool numeric = false;
};

struct MappedColumn {
  std::string header;
  records::Slot slot;
};

struct FieldMap {
  explicit FieldMap(const JobRequest& request);

  records::Schema schema;
  std::array<std::vector<std::vector<Binding>>, source_count> bindings;  // by source, then by slot
  std::vector<double> scales;        // for each rank, to bytes or milliseconds
  std::vector<Source> marked;        // for each slot, the source that alone has that field
  std::vector<KeyPlan> keys;         // those of the filters too, each once
  std::vector<MappedColumn> mapped;  // by --column
  // Random, for each slot without a value and with one. Their sum is a hash of a record's shape.
  std::vector<std::array<std::uint64_t, 2>> shape_terms;
  std::optional<JobFilter> side_records;
  JobDetails details;
};

// The name that users know a field by.
std::string name_of(Field field);

}  // namespace bqworth::jobs
