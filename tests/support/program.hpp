// Runs the program in-process, and reads what it prints.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/run.hpp"
#include "support/sizes.hpp"

namespace bqworth::test {

using Words = std::vector<std::string>;

struct Printed {
  int code = 0;
  std::string out;
  std::string err;
};

Printed run_program(const Words& arguments, const std::string& input = "", Terminal terminal = {});

// A place in a JSON document, parsed by simdjson. Asking for what is not there throws.
class Json {
 public:
  explicit Json(const std::string& text);

  // A key, or several with dots between: "break_even.pays".
  Json operator[](std::string_view path) const;
  Json operator[](int index) const;
  // The item of this list whose "name" is `name`.
  Json named(std::string_view name) const;
  int size() const;

  bool is_null() const;
  bool flag() const;
  double number() const;
  std::string text() const;
  // The text of the document's note with this id, or nothing.
  std::string note(std::string_view id) const;

 private:
  struct Place;
  explicit Json(std::shared_ptr<const Place> place) : place_(std::move(place)) {}

  std::shared_ptr<const Place> place_;
};

// Adds --format json. The run must succeed.
Json ask(Words arguments, const std::string& input = "");
// The message of a run, which must exit with 2 and print no result.
std::string refusal(const Words& arguments, const std::string& input = "");

// The second option of `model` under one scenario.
Json proposal(const std::string& model, const std::string& scenario = "on-demand", Words more = {});

inline doctest::Approx near(double value, double relative = 1e-9) {
  return doctest::Approx(value).epsilon(relative).scale(1e-300);
}

bool contains(std::string_view text, std::string_view part);
// With every run of white space as one space, so that wrapping does not matter.
std::string unwrapped(const std::string& text);
// Replaces the first `part`, which must be there.
std::string replaced(std::string text, std::string_view part, std::string_view with);

}  // namespace bqworth::test

#define CHECK_CONTAINS(text, part)                          \
  do {                                                      \
    const std::string checked_text = (text);                \
    INFO(checked_text);                                     \
    CHECK(::bqworth::test::contains(checked_text, (part))); \
  } while (false)
