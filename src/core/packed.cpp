#include "core/packed.hpp"

#include <algorithm>
#include <utility>

namespace bqworth {

void PackedWords::Block::pack(std::span<const Word> words, Word differences) {
  const auto low = static_cast<unsigned>(std::countr_zero(differences) % 64);
  const auto bytes_each = static_cast<unsigned>(64 - std::countl_zero(differences >> low) + 7) / 8;
  shift = low;
  width = bytes_each;
  varying = width == 0 ? 0 : ~Word{0} >> (64 - 8 * width) << shift;
  bytes.assign(words.size() * width + sizeof(Word), {});
  if (width == 0) return;
  std::byte* out = bytes.data();
  for (const Word base = first; const Word word : words) {
    const Word stored = (word ^ base) >> low;
    std::memcpy(out, &stored, sizeof stored);
    out += bytes_each;
  }
}

void PackedWords::Block::unpack(std::span<Word> words) const {
  if (width == 0) return std::fill(words.begin(), words.end(), first);
  const Block layout{first, varying, shift, width, {}};  // which the words cannot alias
  for (const std::byte* in = bytes.data(); Word & word : words) {
    word = layout.read(in);
    in += layout.width;
  }
}

void PackedWords::seal(std::vector<std::byte> storage) {
  Word differences = 0;
  for (const Word word : open_) differences |= word ^ open_.front();
  blocks_.push_back({.first = open_.front(), .bytes = std::move(storage)});
  blocks_.back().pack(open_, differences);
  open_.clear();
}

void PackedWords::set(std::size_t row, Word word) {
  const std::size_t place = row % block_rows;
  if (row / block_rows >= blocks_.size()) {
    open_[place] = word;
    return;
  }
  Block& block = blocks_[row / block_rows];
  if (block.get(place) == word) return;
  const Word difference = word ^ block.first;
  if ((difference & ~block.varying) != 0) {
    std::vector<Word> words(block_rows);
    block.unpack(words);
    block.pack(words, block.varying | difference);
  }
  const Word stored = difference >> block.shift;
  std::memcpy(&block.bytes[place * block.width], &stored, block.width);
}

// A new block takes over the memory of the old one that filled it.
void PackedWords::rewrite(const Edit& edit) {
  PackedWords old = std::exchange(*this, {});
  std::vector<Word> words;
  for (std::size_t block = 0; block <= old.blocks_.size(); ++block) {
    std::vector<std::byte> storage;
    if (block < old.blocks_.size()) {
      words.resize(block_rows);
      old.blocks_[block].unpack(words);
      storage = std::move(old.blocks_[block].bytes);
    } else {
      words = std::move(old.open_);
    }
    words.resize(edit(block * block_rows, words));
    const auto rest = words.begin() + static_cast<std::ptrdiff_t>(
                                          std::min(words.size(), block_rows - open_.size()));
    open_.insert(open_.end(), words.begin(), rest);
    if (open_.size() == block_rows) seal(std::move(storage));
    open_.insert(open_.end(), rest, words.end());
  }
}

}  // namespace bqworth
