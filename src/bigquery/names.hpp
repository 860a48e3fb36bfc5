// Digests, ids and labels: the names under which BigQuery and a results file know things.
#pragma once

#include <string>
#include <string_view>

namespace bqworth::bigquery {

// 32 hex digits: the text's version 5 UUID in the nil namespace. Results files depend on it.
std::string digest_of(std::string_view text);

// 32 random hex digits.
std::string fresh_id();

// A valid value for a label. A name that has to change for that gets part of its digest, so that
// different names keep different labels.
std::string label_value(std::string_view name);

}  // namespace bqworth::bigquery
