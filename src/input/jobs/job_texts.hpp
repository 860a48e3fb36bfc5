// The texts of a job, spelt as INFORMATION_SCHEMA.JOBS spells them whatever the source.
#pragma once

#include <string>
#include <string_view>

#include "input/jobs/job_record.hpp"

namespace bqworth::jobs {

// The part of a resource name such as "projects/P/jobs/J" that follows `collection`: "jobs/".
std::string_view part_after(std::string_view name, std::string_view collection);

// Without the path that an audit log puts before it.
std::string_view job_id(const JobRecord& record, Field field);
std::string_view project(const JobRecord& record);
// In any spelling; empty on demand and in the shared pool.
std::string_view reservation(const JobRecord& record);
// "QUERY" unless the record says otherwise.
std::string_view job_type(const JobRecord& record);

// Appends a field's value. A location is in lower case; tables are sorted.
void append_field(const JobRecord& record, Field field, std::string& out);

// Appends the value of a column, label or table key, and says whether the record has that key.
bool append_key(const JobRecord& record, const KeyPlan& plan, std::string& out);

// The columns and "label:NAME" keys that a record has.
std::vector<std::string> keys_on_offer(const JobRecord& record);

}  // namespace bqworth::jobs
