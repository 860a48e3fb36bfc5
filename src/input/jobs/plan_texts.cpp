#include "input/jobs/plan_texts.hpp"

namespace bqworth::jobs {

bool append_plan(const JobRecord& record, const KeyPlan& plan, std::string& out) {
  constexpr records::Record::ItemNames members{"name", "recordsread", "recordswritten"};
  records::Record& raw = record.raw();
  const auto stages = record.has(Field::stages) ? record.items(Field::stages, members)
                                                : raw.items(plan.slot, members);
  for (const auto& [name, read, written] : stages) {
    if (plan.key.kind == JobKey::Kind::stages) {
      out += raw.text(name);
    } else {
      out.append(read.has_value() ? raw.text(read) : "0").append(" ");
      out.append(written.has_value() ? raw.text(written) : "0");
    }
    out += stage_separator;
  }
  return !stages.empty();
}

}  // namespace bqworth::jobs
