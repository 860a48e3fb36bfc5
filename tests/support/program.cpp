#include "support/program.hpp"

#include "support/memory_folder.hpp"

#include <simdjson.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace bqworth::test {

struct Json::Place {
  std::shared_ptr<simdjson::dom::parser> parser;
  simdjson::dom::element element;

  std::shared_ptr<const Place> at(simdjson::dom::element child) const {
    return std::make_shared<const Place>(Place{parser, child});
  }
};

Json::Json(const std::string& text) {
  const auto parser = std::make_shared<simdjson::dom::parser>();
  place_ = std::make_shared<const Place>(Place{parser, parser->parse(text)});
}

Json Json::operator[](std::string_view path) const {
  std::string pointer("/");
  pointer += path;
  std::ranges::replace(pointer, '.', '/');
  simdjson::dom::element child;
  if (place_->element.at_pointer(pointer).get(child) != simdjson::SUCCESS) {
    throw std::runtime_error("the JSON has no " + pointer);
  }
  return Json(place_->at(child));
}

Json Json::operator[](int index) const {
  return Json(place_->at(place_->element.at(static_cast<std::size_t>(index))));
}

Json Json::named(std::string_view name) const {
  for (const simdjson::dom::element item : place_->element.get_array()) {
    if (std::string_view(item["name"]) == name) return Json(place_->at(item));
  }
  throw std::runtime_error("nothing is named " + std::string(name));
}

int Json::size() const { return static_cast<int>(place_->element.get_array().size()); }
bool Json::is_null() const { return place_->element.is_null(); }
double Json::number() const { return place_->element.get_double(); }
bool Json::flag() const { return place_->element.get_bool().value(); }
std::string Json::text() const { return std::string(place_->element.get_string().value()); }

std::string Json::note(std::string_view id) const {
  const Json notes = (*this)["notes"];
  for (int i = 0; i < notes.size(); ++i) {
    if (notes[i]["id"].text() == id) return notes[i]["text"].text();
  }
  return "";
}

Printed run_program(const Words& arguments, const std::string& input, Terminal terminal) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  Sources sources(&in);
  MemoryFolder::add_all_to(sources);
  const int code = run(arguments, sources, out, err, terminal);
  return {code, out.str(), err.str()};
}

Json ask(Words arguments, const std::string& input) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Printed printed = run_program(arguments, input);
  if (printed.code != 0) throw std::runtime_error(printed.err);
  return Json(printed.out);
}

std::string refusal(const Words& arguments, const std::string& input) {
  const Printed printed = run_program(arguments, input);
  if (printed.code != 2 || !printed.out.empty()) throw std::runtime_error("ran: " + printed.out);
  return printed.err;
}

Json proposal(const std::string& model, const std::string& scenario, Words more) {
  more.insert(more.begin(), {"decide", "-", "--scenario", scenario});
  return ask(more, model)["scenarios.0.options.1"];
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string unwrapped(const std::string& text) {
  std::istringstream words(text);
  std::string result;
  for (std::string word; words >> word;) result.append(word).append(" ");
  return result;
}

std::string replaced(std::string text, std::string_view part, std::string_view with) {
  return text.replace(text.find(part), part.size(), with);
}

}  // namespace bqworth::test
