#include "job_files.hpp"

#include <zlib.h>

#include <sstream>

#include "support/memory_folder.hpp"

namespace bqworth::test {

JobRequest asking(std::initializer_list<const char*> keys,
                  std::initializer_list<const char*> filters, ScriptsAs scripts) {
  JobRequest request;
  for (const char* key : keys) request.keys.push_back(JobKey::parse(key, {"--by"}));
  for (const char* filter : filters)
    request.filters.push_back(JobFilter::parse(filter, {"--where"}));
  request.scripts = scripts;
  return request;
}

JobTable read_files(const JobRequest& request, std::string_view standard_input) {
  std::istringstream in{std::string(standard_input)};
  Sources sources(&in);
  MemoryFolder::add_all_to(sources);
  return read_jobs(request, sources);
}

JobTable read_text(std::string_view content, JobRequest request) {
  request.paths = {"-"};
  return read_files(request, content);
}

std::string read_error(const JobRequest& request, std::string_view standard_input) {
  try {
    read_files(request, standard_input);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string read_error(std::string_view content, JobRequest request) {
  request.paths = {"-"};
  return read_error(request, content);
}

std::string cells(const JobTable& table, const char* key) {
  const TextColumn& column = table.column(JobKey::parse(key, {})).cells;
  std::string text;
  for (std::size_t job = 0; job < table.size(); ++job) text += (job > 0 ? "|" : "") + column[job];
  return text;
}

std::size_t left_out(const JobTable& table, std::string_view id) {
  for (const auto& reason : table.account.left_out) {
    if (reason.id == id) return reason.count;
  }
  return 0;
}

std::string note(const JobTable& table, std::string_view id) {
  for (const Note& held : table.account.notes) {
    if (held.id == id) return held.text;
  }
  return "";
}

std::string gzipped(std::string_view content) {
  std::string plain(content);
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xFF\xFE";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

}  // namespace bqworth::test
