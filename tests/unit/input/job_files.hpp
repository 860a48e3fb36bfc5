// Helpers for tests of the job reader. Every job file in these tests is synthetic.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/job_table.hpp"
#include "input/jobs/read_jobs.hpp"
#include "support/sizes.hpp"

namespace bqworth::test {

// A request for the given keys and filters, as they are typed.
JobRequest asking(std::initializer_list<const char*> keys,
                  std::initializer_list<const char*> filters = {},
                  ScriptsAs scripts = ScriptsAs::one_run);

// Reads `content` from standard input.
JobTable read_text(std::string_view content, JobRequest request = {});
// The message of the InputError that reading gives; empty if there is none.
std::string read_error(const JobRequest& request, std::string_view standard_input = "");
JobTable read_files(const JobRequest& request, std::string_view standard_input = "");
std::string read_error(std::string_view content, JobRequest request = {});

// The cells of a key, with "|" between them.
std::string cells(const JobTable& table, const char* key);
std::size_t left_out(const JobTable& table, std::string_view id);
// The text of a note; empty if there is none.
std::string note(const JobTable& table, std::string_view id);

std::string gzipped(std::string_view content);
// `ascii` as PowerShell writes it: UTF-16, little-endian, after a byte-order mark.
std::string as_utf16(std::string_view ascii);

template <class Figure>
std::vector<double> counts(const Packed<Figure>& column) {
  std::vector<double> numbers;
  numbers.reserve(column.size());
  for (const Figure figure : column) numbers.push_back(known(figure) ? figure.count() : -1);
  return numbers;
}

// What `counts` gives: -1 stands for unknown.
using Counts = std::vector<double>;

}  // namespace bqworth::test

// Shows the whole text when it lacks the part.
#define CHECK_SAYS(text, part) CHECK(doctest::String((text).c_str()) == doctest::Contains(part))
