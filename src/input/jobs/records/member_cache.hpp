// Remembers the slot of each member name as a file spells it, as records repeat their names.
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "input/jobs/records/schema.hpp"

namespace bqworth::records {

class MemberCache {
 public:
  explicit MemberCache(const Schema& schema) : schema_(schema) {}

  // As Schema::find.
  Slot find(Slot parent, std::string_view name) {
    const Key key = key_of(parent, name);
    std::size_t place = (key[0] + 3 * key[1] + key[2] + key[3]) * 0x9E3779B97F4A7C15 >> (64 - bits);
    for (; places_[place] != 0; place = (place + 1) % places_.size()) {
      const Member& member = members_[places_[place] - 1U];
      const std::uint64_t differences = (member.key[0] ^ key[0]) | (member.key[1] ^ key[1]) |
                                        (member.key[2] ^ key[2]) | (member.key[3] ^ key[3]);
      if (differences == 0 && (name.size() <= 24 || member.name == name)) return member.slot;
    }
    return add(place, parent, name);
  }

 private:
  // The first, middle and last bytes of a name, which is all of it up to 24; its length and parent.
  using Key = std::array<std::uint64_t, 4>;
  struct Member {
    Key key;
    Slot slot;
    std::string name;
  };
  static constexpr int bits = 12;

  template <class Piece>
  static Key pieces_of(std::string_view name, std::uint64_t rest) {
    const auto piece = [&](std::size_t at) {
      Piece bytes = 0;
      std::memcpy(&bytes, name.data() + at, sizeof bytes);
      return bytes;
    };
    const std::size_t last = name.size() - sizeof(Piece);
    return {piece(0), piece(last / 2), piece(last), rest};
  }

  static Key key_of(Slot parent, std::string_view name) {
    const std::uint64_t rest = name.size() << 32 | parent;
    if (name.size() >= 8) return pieces_of<std::uint64_t>(name, rest);
    if (name.size() >= 4) return pieces_of<std::uint32_t>(name, rest);
    return name.empty() ? Key{0, 0, 0, rest} : pieces_of<std::uint8_t>(name, rest);
  }

  [[gnu::noinline]] Slot add(std::size_t place, Slot parent, std::string_view name) {
    const Slot slot = schema_.find(parent, name);
    if (members_.size() < places_.size() / 4) {
      members_.push_back({key_of(parent, name), slot, std::string(name)});
      places_[place] = static_cast<std::uint16_t>(members_.size());
    }
    return slot;
  }

  const Schema& schema_;
  std::vector<Member> members_;
  std::array<std::uint16_t, 1U << bits> places_{};  // open addressing; a member plus 1, or 0
};

}  // namespace bqworth::records
