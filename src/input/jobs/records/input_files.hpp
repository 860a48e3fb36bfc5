// Turns the paths that a user gave into the files to read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bqworth::records {

struct InputFile {
  std::string path;        // "-" for standard input
  std::string given;       // the path that led to it: its own, or its folder's
  std::uint64_t size = 0;  // in bytes on disk; 0 for a pipe

  std::string name() const { return path == "-" ? "standard input" : path; }
};

// A folder gives every file under it that is not hidden or a document, sorted by path; of
// dbt's target folder, only the results. A file that is reached
// twice is listed once.
std::vector<InputFile> list_files(const std::vector<std::string>& paths);

}  // namespace bqworth::records
