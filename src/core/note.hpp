// Something that a reader must know about a result: an assumption, a gap or a doubt.
#pragma once

#include <string>
#include <vector>

namespace bqworth {

struct Note {
  std::string id;    // stable, for programs: "few-runs"
  std::string text;  // whole sentences

  friend bool operator==(const Note&, const Note&) = default;
};

using Notes = std::vector<Note>;

inline void append(Notes& notes, const Notes& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

}  // namespace bqworth
