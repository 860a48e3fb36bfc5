// The fields that a reader wants from each record, by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace bqworth::records {

// A name without its case, spaces and punctuation: "Total Slot-MS" is "totalslotms".
std::string plain_name(std::string_view name);
// Whether `name` is a spelling of `plain`.
bool spells(std::string_view name, std::string_view plain);

// A field's place in a record.
using Slot = std::uint32_t;

// A tree of plain names. The path "a.b" matches the member b of a record a, and also one column
// that is headed "a.b" or "A_B".
class Schema {
 public:
  static constexpr Slot root = 0;  // the record itself; as an answer, "not wanted"

  struct Node {
    std::string plain;  // the whole path

    bool has_members = false;  // that are wanted
    bool figure = false;       // holds numbers
  };

  Schema() : nodes_(1) {}

  // A path that is added again keeps its slot. It starts from `parent`.
  Slot add(std::string_view path, Slot parent = root);
  void mark_as_figure(Slot slot) { nodes_[slot].figure = true; }

  Slot find(Slot parent, std::string_view name) const;
  const Node& operator[](Slot slot) const { return nodes_[slot]; }
  std::size_t size() const { return nodes_.size(); }

 private:
  std::vector<Node> nodes_;
  std::unordered_map<std::string, Slot> slots_;
};

}  // namespace bqworth::records
