#include "bigquery/results/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "bigquery/json_fields.hpp"
#include "bigquery/names.hpp"
#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_file(const std::string& path, std::string_view verb) {
  throw InputError(
      {path}, fmt::format("cannot be {}: {}", verb, std::generic_category().message(errno)),
      "Check the folder, its permissions and the free space, then run the same command again");
}

int opened_for(Journal::Access access, const std::string& path) {
  std::error_code absent;
  if (path == "-" || (fs::exists(path, absent) && !fs::is_regular_file(path, absent)))
    throw InputError({"--results"}, "that is not a file", "Name one, such as runs.jsonl");
  if (access == Journal::Access::read) return -1;
  const int number = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (number < 0) refuse_file(path, "written");
  return number;
}

// A write that was cut short may be followed by zeros, where the disk had made room for the rest.
bool starts_like(std::string_view line, std::string_view opening) {
  line = line.substr(0, line.find('\0'));
  return line.starts_with(opening) || opening.starts_with(line);
}

}  // namespace

Journal::Journal(std::string path, Access access, const Suite& suite)
    : path_(std::move(path)), file_(opened_for(access, path_)) {
  header_.id = fresh_id();
  header_.project = suite.project;
  header_.location = suite.location;
  if (file_.is_open() && flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) refuse_file(path_, "locked");
    throw InputError({path_}, "another `measure` is writing this file",
                     "Wait for it to end, or name another file");
  }
  if (std::error_code absent; !fs::exists(path_, absent)) return;
  std::ifstream file(path_, std::ios::binary);
  if (!file) refuse_file(path_, "read");
  file.exceptions(std::ios::badbit);  // or a failed read would pass for the file's end
  read(file);
}

void Journal::read_header(std::string_view line) {
  const std::optional<ResultsHeader> found = header_in(line);
  if (found && found->format > ResultsHeader::this_format)
    throw InputError({path_, 1}, "a later bqworth wrote this file", "Go on with that release");
  if (!found || found->id.empty() ||
      found->id.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw InputError({path_, 1}, "this is not a results file of `measure`",
                     "Give --results a file that does not exist yet");
  }
  if (found->project != header_.project ||
      lower_case(found->location) != lower_case(header_.location)) {
    throw InputError({path_, 1},
                     fmt::format("these jobs ran in the project {} in {}",
                                 in_quotes(found->project), in_quotes(found->location)),
                     "Go on there, or give --results a new file");
  }
  header_ = *found;
}

void Journal::read(std::istream& lines) {
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    const bool first = ++number == 1;
    if (nests_too_deeply(line)) {
      throw InputError({path_, number},
                       fmt::format("this line nests over {} levels deep", most_json_levels),
                       "Check that `measure` wrote this file");
    }
    const std::optional<JobRecord> record = first ? std::nullopt : record_in(line);
    torn_ = lines.eof() && !record && !(first && header_in(line)) &&
            starts_like(line, first ? ResultsHeader::opening : "{") &&
            !(first && line.starts_with('\0'));
    if (torn_) return;
    if (first) {
      read_header(line);
    } else if (record && record->sequence > last_sequence_) {
      records_.push_back(*record);
      lines_.push_back(number);
      last_sequence_ = record->sequence;
    } else if (!trimmed(line).empty()) {
      throw InputError({path_, number},
                       record ? "this job is out of order" : "this line is not a job of `measure`",
                       "Remove this line and all after it; their jobs will be fetched again from "
                       "BigQuery, not run again");
    }
    lacks_line_end_ = lines.eof();
    whole_bytes_ += line.size() + (lacks_line_end_ ? 0 : 1);
  }
}

std::string Journal::next_job_id(std::size_t ahead) const {
  return fmt::format("bqworth_{}_{}", header_.id, last_sequence_ + 1 + ahead);
}

void Journal::write(const std::string& text) {
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t count = ::write(file_.number(), rest.data(), rest.size());
    if (count < 0 && errno != EINTR) refuse_file(path_, "written");
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  if (fsync(file_.number()) != 0) refuse_file(path_, "written");
  whole_bytes_ += text.size();
}

void Journal::begin() {
  if (torn_ && ftruncate(file_.number(), static_cast<off_t>(whole_bytes_)) != 0)
    refuse_file(path_, "written");
  if (std::exchange(lacks_line_end_, false)) write("\n");
  if (has_header()) return;
  write(header_line(header_) + "\n");
  // The file's name must outlast a power cut too. Not every file system can promise that.
  const FileDescriptor folder(
      open(fs::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.is_open()) fsync(folder.number());
}

const JobRecord& Journal::append(JobRecord record) {
  record.sequence = last_sequence_ + 1;
  const std::string line = record_line(record, header_) + "\n";
  records_.push_back(std::move(record));
  ++last_sequence_;
  try {
    if (writing_) write(line);
  } catch (const std::exception&) {
    write_error_ = std::current_exception();
    stop_writing();
  }
  if (!writing_) ++unwritten_;
  return records_.back();
}

void Journal::require_written() const {
  if (write_error_) std::rethrow_exception(write_error_);
}

}  // namespace bqworth::bigquery
