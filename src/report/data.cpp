#include "report/data.hpp"

namespace bqworth {

Data::Data(const std::vector<std::string>& texts) : value_(List(texts.begin(), texts.end())) {}

Data Data::object() {
  Data data;
  data.value_.emplace<Object>();
  return data;
}

Data& Data::set(std::string_view key, Data child) & {
  std::get<Object>(value_).emplace_back(key, std::move(child));
  return *this;
}

}  // namespace bqworth
