// The only way to open anything, from files or from memory. It records what was read.
#pragma once

#include <atomic>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "input/jobs/records/byte_source.hpp"

namespace bqworth {

struct InputFile {
  std::string path;        // "-" for standard input
  std::string given;       // the path that led to it: its own, or its folder's
  std::uint64_t size = 0;  // in bytes on disk; 0 for a pipe

  std::string name() const { return path == "-" ? "standard input" : path; }
};

class Sources {
 public:
  // `progress` is a terminal on which readers may draw a bar.
  explicit Sources(std::istream* standard_input = nullptr, std::ostream* progress = nullptr)
      : standard_input_(standard_input), progress_(progress) {}

  // A file in memory, which hides any on disk. The folders in its path are then there too.
  void add(const std::string& path, std::string content);

  bool exists(const std::string& path) const;
  // A folder gives every file under it that is not hidden or a document, sorted by path; of dbt's
  // target folder, only the results. A file that is reached twice is listed once.
  std::vector<InputFile> list(const std::vector<std::string>& paths) const;

  // As UTF-8, unpacked. It throws a Fault, and may be called from several threads.
  std::unique_ptr<records::ByteSource> open(const std::string& path,
                                            std::atomic<std::uint64_t>* bytes_read = nullptr);
  // All of a small file, such as a model. `named_at` is where the path was given, for errors.
  std::string text(const std::string& path, const Origin& named_at = {});

  const std::vector<std::string>& opened() const { return opened_; }
  std::ostream* progress() const { return progress_; }

 private:
  std::vector<std::string> in_memory_under(const std::string& folder) const;

  std::istream* standard_input_;
  std::ostream* progress_;
  std::map<std::string, std::string> in_memory_;
  std::vector<std::string> opened_;
  std::mutex opening_;
};

}  // namespace bqworth
