#include "cli/output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "cli/protected_files.hpp"
#include "cli/replace_file.hpp"
#include "core/text.hpp"

namespace bqworth {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> each_format(std::string_view Format::*member) {
  std::vector<std::string> texts;
  texts.reserve(formats.size());
  for (const Format& format : formats) texts.emplace_back(format.*member);
  return texts;
}

}  // namespace

OptionGroup output_options() {
  return {"Output",
          {{"format", "FORMAT", "text (default), markdown, json, csv, html, xlsx or junit",
            OptionSpec::Count::once, each_format(&Format::name)},
           {"details", "", "add the tables behind the result to the text"},
           {"output", "FILE",
            "also write the report there, as .txt, .md, .json, .csv, .html, .xlsx or .xml (JUnit)",
            OptionSpec::Count::many},
           {"threads", "N", "default: all cores; the output does not depend on it"}}};
}

Output::Output(const Arguments& arguments, Terminal terminal)
    : format_(&formats.front()), style_{terminal.colour, arguments.has("details")} {
  if (const auto format = arguments.setting("format")) {
    format_ = &formats.at(format->choice(each_format(&Format::name)));
  }
  for (const Setting& output : arguments.settings("output")) {
    if (output.text == "-") continue;
    const fs::path path = output.text;
    const auto* format =
        std::ranges::find(formats, lower_case(path.extension().string()), &Format::extension);
    if (format == formats.end() && !arguments.has("format")) {
      output.refuse("has no known extension",
                    fmt::format("End it in {}, or give --format",
                                listed(each_format(&Format::extension), "or")));
    }
    if (std::error_code error; !fs::is_directory(fs::absolute(path).parent_path(), error)) {
      output.refuse("is in a folder that does not exist", "Make the folder first");
    }
    for (const File& earlier : files_) {
      if (is_same_file(output.text, earlier.path))
        output.refuse(fmt::format("is the same file as {}", in_quotes(earlier.path)),
                      "Give each output its own");
    }
    files_.push_back({output.text, format == formats.end() ? format_ : format});
  }
  spare(arguments.operands());
  if (!format_->binary) return;
  if (std::ranges::count(files_, format_, &File::format) > 0) {
    format_ = &formats.front();
  } else if (terminal.screen) {
    throw InputError({"--format"}, "a workbook cannot be shown in a terminal",
                     "Write it with --output report.xlsx");
  }
}

Extras Output::needs() const {
  Extras all = format_->needs;
  for (const File& file : files_)
    all = {all.charts || file.format->needs.charts, all.sheets || file.format->needs.sheets};
  return all;
}

void Output::spare(const std::vector<std::string>& inputs) const {
  for (const File& file : files_) {
    if (!is_input(file.path, inputs)) continue;
    throw InputError({"--output"}, fmt::format("{} is one of the inputs", in_quotes(file.path)),
                     "Write the report to another file");
  }
}

void Output::write(const Report& report, const std::vector<std::string>& files_read,
                   std::ostream& out) const {
  spare(files_read);
  for (const auto& [path, format] : files_) {
    replace_file(path, format->render(report, {false, style_.details}));
  }
  out << format_->render(report, style_);
}

}  // namespace bqworth
