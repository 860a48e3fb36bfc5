#include "input/jobs/records/schema.hpp"

#include <algorithm>

namespace bqworth::records {
namespace {

// The letter as it stands in a plain name, or 0. Bytes beyond ASCII stay as they are.
char plain_letter(char letter) {
  if (letter >= 'A' && letter <= 'Z') return static_cast<char>(letter - 'A' + 'a');
  const bool kept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                    static_cast<unsigned char>(letter) > 0x7F;
  return kept ? letter : '\0';
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain(name);
  // A no-break space, and the byte-order mark of a file that was appended to another.
  for (const std::string_view unseen : {"\u00A0", "\uFEFF"}) {
    for (std::size_t at = 0; (at = plain.find(unseen, at)) != std::string::npos;) {
      plain.erase(at, unseen.size());
    }
  }
  std::transform(plain.begin(), plain.end(), plain.begin(), plain_letter);
  std::erase(plain, '\0');
  return plain;
}

bool spells(std::string_view name, std::string_view plain) {
  std::size_t matched = 0;
  for (const char written : name) {
    const char letter = plain_letter(written);
    if (letter != '\0' && (matched == plain.size() || plain[matched++] != letter)) return false;
  }
  return matched == plain.size();
}

Slot Schema::add(std::string_view path, Slot parent) {
  const std::size_t dot = path.find('.');
  const std::string plain = nodes_[parent].plain + plain_name(path.substr(0, dot));
  nodes_[parent].has_members = true;
  const auto [entry, is_new] = slots_.try_emplace(plain, static_cast<Slot>(nodes_.size()));
  const Slot slot = entry->second;
  if (is_new) nodes_.push_back({plain});
  return dot == std::string_view::npos ? slot : add(path.substr(dot + 1), slot);
}

Slot Schema::find(Slot parent, std::string_view name) const {
  const std::string plain = plain_name(name);
  const auto entry = slots_.find(nodes_[parent].plain + plain);
  return plain.empty() || entry == slots_.end() ? root : entry->second;
}

}  // namespace bqworth::records
