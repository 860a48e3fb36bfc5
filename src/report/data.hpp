// A tree of results for programs to read.
#pragma once

#include <concepts>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/units.hpp"

namespace bqworth {

class Data {
 public:
  using List = std::vector<Data>;

  Data() : json_(nlohmann::ordered_json::value_t::null) {}
  Data(bool flag) : json_(flag) {}
  // A number that is unknown or infinite is written as null.
  Data(double number);
  Data(std::integral auto number) : Data(static_cast<double>(number)) {}
  template <Dimension D>
  Data(Quantity<D> quantity) : Data(quantity.count()) {}
  Data(std::string text);
  Data(std::string_view text) : Data(std::string(text)) {}
  Data(const char* text) : Data(std::string(text)) {}
  Data(List items);
  Data(const std::vector<std::string>& texts);

  // Its members keep the order in which they are set.
  static Data object();
  Data& set(std::string_view key, Data child) &;
  Data&& set(std::string_view key, Data child) && { return std::move(set(key, std::move(child))); }
  // In the member `object`, which is made unless it is the last one set. Empty stands for this.
  void set_inside(std::string_view object, std::string_view key, Data child);

  const nlohmann::ordered_json& json() const { return json_; }

 private:
  nlohmann::ordered_json json_;
};

}  // namespace bqworth
