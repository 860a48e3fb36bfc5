#include "report/data.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace bqworth {

// Whole numbers have no point, for readers that tell counts from floats.
Data::Data(double number) : json_(number) {
  if (number == std::trunc(number) && std::abs(number) < 9e18)
    json_ = static_cast<std::int64_t>(number);
}

Data::Data(std::string text) : json_(std::move(text)) {}

Data::Data(List items) : json_(nlohmann::ordered_json::value_t::array) {
  auto& list = json_.get_ref<nlohmann::ordered_json::array_t&>();
  list.reserve(items.size());
  for (Data& item : items) list.push_back(std::move(item.json_));
}

Data::Data(const std::vector<std::string>& texts) : json_(texts) {}

Data Data::object() {
  Data data;
  data.json_ = nlohmann::ordered_json::value_t::object;
  return data;
}

// Left to itself, the library would look for the key, and copy every member whole when it grows.
Data& Data::set(std::string_view key, Data child) & {
  using Members = nlohmann::ordered_json::object_t;
  auto& members = json_.get_ref<Members&>();
  if (members.size() == members.capacity()) {
    Members roomier;
    roomier.reserve(std::max<std::size_t>(2 * members.size(), 4));
    for (auto& [name, value] : members) roomier.emplace_back(name, std::move(value));
    members.swap(roomier);
  }
  members.emplace_back(key, std::move(child.json_));
  return *this;
}

void Data::set_inside(std::string_view object, std::string_view key, Data child) {
  if (object.empty()) {
    set(key, std::move(child));
    return;
  }
  auto& members = json_.get_ref<nlohmann::ordered_json::object_t&>();
  if (members.empty() || members.back().first != object) set(object, Data::object());
  members.back().second[key] = std::move(child.json_);
}

}  // namespace bqworth
