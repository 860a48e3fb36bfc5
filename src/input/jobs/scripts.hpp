// Makes a script count once, although its parent job repeats the figures of its statements.
#pragma once

#include "input/jobs/draft.hpp"
#include "input/jobs/repeats.hpp"

namespace bqworth::jobs {

// As `statements`, each statement gets the labels and owner that it lacks from its parent. As
// `one_run`, the script gets each text that it lacks and its statements agree on, and all their
// tables. Filters come afterwards, so they see each script in one form only.
void settle_scripts(Draft& draft, const FieldMap& map, const JobIndex& index, ScriptsAs scripts);

}  // namespace bqworth::jobs
