// Hands each record of a chunk to a batch.
#pragma once

#include <string>

#include "input/jobs/records/chunker.hpp"
#include "input/jobs/records/read_records.hpp"
#include "input/jobs/records/record_parser.hpp"

namespace bqworth::records {

// Blank rows and repeats of the header are no records. Throws an InputError at the first fault.
void parse_chunk(const Chunk& chunk, const std::string& file, const Schema& schema,
                 RecordParser& parser, Batch& batch);

}  // namespace bqworth::records
