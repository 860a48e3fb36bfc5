// The results file: read when it is opened, then only added to, each line flushed to the disk.
#pragma once

#include <cstdint>
#include <exception>
#include <iosfwd>
#include <string>
#include <vector>

#include "analysis/measure/suite.hpp"
#include "bigquery/file_descriptor.hpp"
#include "bigquery/results/record.hpp"

namespace bqworth::bigquery {

// Jobs run one at a time, and the id of each follows from the file as it then is. So a job that
// was submitted but not recorded can always be found again, under `next_job_id`.
class Journal {
 public:
  enum class Access : std::uint8_t { read, write };

  // Writing locks the file against other runs. Reading needs no file, nor even a path.
  Journal(std::string path, Access access, const Suite& suite);

  const std::string& path() const { return path_; }
  const std::vector<JobRecord>& records() const { return records_; }
  Origin origin_of(std::size_t record) const { return {path_, lines_.at(record)}; }
  bool has_header() const { return whole_bytes_ > 0; }
  bool has_torn_line() const { return torn_; }
  std::string next_job_id(std::size_t ahead = 0) const;
  std::size_t records_on_disk() const { return records_.size() - unwritten_; }

  // Drops a torn last line and writes the header if there is none. Nothing is changed before this.
  void begin();
  // Gives the record its sequence number. If the write fails, it and all later records are kept in
  // memory only, so that the tear-down can run and a resume fetches those jobs.
  const JobRecord& append(JobRecord record);
  // Throws the error of a write that failed.
  void require_written() const;
  // Keeps all later records in memory only, as the next job's figures are not known.
  void stop_writing() { writing_ = false; }
  // The next id belongs to no job.
  void skip_id() { ++last_sequence_; }

 private:
  void read(std::istream& lines);
  void read_header(std::string_view line);
  void write(const std::string& text);

  std::string path_;
  FileDescriptor file_;
  ResultsHeader header_;
  std::vector<JobRecord> records_;
  std::vector<std::size_t> lines_;  // of the records that were read
  std::size_t last_sequence_ = 0;
  std::size_t whole_bytes_ = 0;  // up to a torn line
  std::size_t unwritten_ = 0;
  std::exception_ptr write_error_;
  bool writing_ = true;
  bool torn_ = false;
  bool lacks_line_end_ = false;
};

}  // namespace bqworth::bigquery
