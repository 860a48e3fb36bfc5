// Streams the records of CSV and JSON files through all cores, and delivers them in order.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "input/jobs/records/export_kind.hpp"
#include "input/jobs/records/record.hpp"
#include "input/sources.hpp"

namespace bqworth::records {

// What a reader makes of a run of records from one file.
class Batch {
 public:
  virtual ~Batch() = default;

  // Batches are filled side by side. A Fault that it throws gets the record's file and line.
  virtual void add(Record& record) = 0;
  // Batches are committed one at a time, in the order of the input.
  virtual void commit() = 0;
};

struct FileEnd {
  std::vector<std::string> header;  // of a CSV file
  bool header_has_figures = false;
  // A CSV file whose last figure has no line end after it, so a cut there would not show.
  bool may_be_cut_off = false;
};

class RecordSink {
 public:
  virtual ~RecordSink() = default;

  // May be called from several threads at once. `file` is an index into the files.
  virtual std::unique_ptr<Batch> make_batch(std::size_t file, bool first_of_file) = 0;
  // Whether a file of this kind is read when it is found in a folder.
  virtual bool takes(ExportKind kind) const = 0;
  // In place of all other calls for a file that is not.
  virtual void pass_over(std::size_t file, ExportKind kind) = 0;
  // Follows the commit of the file's last batch.
  virtual void end_file(std::size_t file, const FileEnd& end) = 0;
};

// Throws the InputError that comes first in the input, at any number of threads.
void read_records(const std::vector<InputFile>& files, const Schema& schema, RecordSink& sink,
                  Sources& sources);

}  // namespace bqworth::records
