// A tree of results for programs to read.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/units.hpp"

namespace bqworth {

class Data {
 public:
  using List = std::vector<Data>;
  using Object = std::vector<std::pair<std::string, Data>>;  // in the order set
  // A number that is unknown or infinite is written as null.
  using Value = std::variant<std::monostate, bool, double, std::string, List, Object>;

  Data() = default;
  Data(bool flag) : value_(flag) {}
  Data(double number) : value_(number) {}
  Data(std::integral auto number) : value_(static_cast<double>(number)) {}
  template <Dimension D>
  Data(Quantity<D> quantity) : value_(quantity.count()) {}
  Data(std::string text) : value_(std::move(text)) {}
  Data(std::string_view text) : value_(std::string(text)) {}
  Data(const char* text) : value_(std::string(text)) {}
  Data(List items) : value_(std::move(items)) {}
  Data(const std::vector<std::string>& texts);

  static Data object();
  Data& set(std::string_view key, Data child) &;
  Data&& set(std::string_view key, Data child) && { return std::move(set(key, std::move(child))); }

  const Value& value() const { return value_; }

 private:
  Value value_;
};

}  // namespace bqworth
