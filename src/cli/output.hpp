// Where a report goes: standard output, and the files that --output names.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/run.hpp"
#include "render/render.hpp"

namespace bqworth {

OptionGroup output_options();

class Output {
 public:
  // Checks the formats, the folders and what the files would replace, before any slow work.
  Output(const Arguments& arguments, Terminal terminal);

  Extras needs() const;

  // Throws if a file would replace one of `inputs`, or one in a folder among them.
  void spare(const std::vector<std::string>& inputs) const;

  // A file is replaced only by a complete report, and never if it is one of `files_read`.
  void write(const Report& report, const std::vector<std::string>& files_read,
             std::ostream& out) const;

 private:
  struct File {
    std::string path;
    const Format* format;
  };

  const Format* format_;
  TextStyle style_;
  std::vector<File> files_;
};

}  // namespace bqworth
