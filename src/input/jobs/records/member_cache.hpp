// Remembers the slot of each member name as a file spells it, as records repeat their names.
#pragma once

#include <array>
#include <cstring>
#include <deque>
#include <string>
#include <string_view>

#include "input/jobs/records/schema.hpp"

namespace bqworth::records {

class MemberCache {
 public:
  explicit MemberCache(const Schema& schema) : schema_(schema), last_(&members_.emplace_back()) {
    last_->next = last_;
  }
  MemberCache(const MemberCache&) = delete;
  MemberCache& operator=(const MemberCache&) = delete;

  // As Schema::find. The name that came next last time is tried first.
  Slot find(Slot parent, std::string_view name) {
    Member* const guess = last_->next;
    if (!guess->is(key_of(parent, name), name)) return look_up(parent, name);
    last_ = guess;
    return guess->slot;
  }

 private:
  // The first, middle and last bytes of a name, which is all of it up to 24; its length and parent.
  using Key = std::array<std::uint64_t, 4>;
  struct Member {
    Key key{0, 0, 0, ~std::uint64_t{0}};
    Slot slot = Schema::root;
    Member* next = nullptr;
    std::string name;

    bool is(const Key& other, std::string_view whole) const {
      const std::uint64_t differences =
          (key[0] ^ other[0]) | (key[1] ^ other[1]) | (key[2] ^ other[2]) | (key[3] ^ other[3]);
      return differences == 0 && (whole.size() <= 24 || name == whole);
    }
  };
  static constexpr int bits = 11;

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

  [[gnu::noinline]] Slot look_up(Slot parent, std::string_view name) {
    const Key key = key_of(parent, name);
    std::size_t place = (key[0] + 3 * key[1] + key[2] + key[3]) * 0x9E3779B97F4A7C15 >> (64 - bits);
    while (places_[place] != nullptr && !places_[place]->is(key, name))
      place = (place + 1) % places_.size();
    if (places_[place] == nullptr) {
      const Slot slot = schema_.find(parent, name);
      if (members_.size() >= places_.size() / 2) return slot;
      places_[place] = &members_.emplace_back(Member{key, slot, last_, std::string(name)});
    }
    last_->next = places_[place];
    last_ = places_[place];
    return last_->slot;
  }

  const Schema& schema_;
  std::deque<Member> members_;  // the first is no name
  Member* last_;
  std::array<Member*, 1U << bits> places_{};  // open addressing
};

}  // namespace bqworth::records
