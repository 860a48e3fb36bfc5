// Something that a reader must know about a result: an assumption, a gap or a doubt.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace bqworth {

struct Note {
  // A doubt says that the result may rest on missing or misread input. No gate passes on one.
  enum class Kind : std::uint8_t { remark, doubt };

  std::string id;    // stable, for programs: "few-runs"
  std::string text;  // whole sentences
  Kind kind = Kind::remark;
  Fix fix = {};  // a further sentence, where it names a parameter

  friend bool operator==(const Note&, const Note&) = default;
};

using Notes = std::vector<Note>;

inline void append(Notes& notes, const Notes& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

}  // namespace bqworth
