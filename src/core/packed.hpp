// A column of numbers that stores only the bits in which neighbouring rows differ.
#pragma once

#include <algorithm>
#include <bit>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

namespace bqworth {

class PackedWords {
 public:
  using Word = std::uint64_t;
  // Changes a run of words that starts at the row `first`, and returns how many of them stay.
  using Edit = std::function<std::size_t(std::size_t first, std::span<Word> words)>;

  std::size_t size() const { return blocks_.size() * block_rows + open_.size(); }
  Word get(std::size_t row) const {
    return row / block_rows < blocks_.size() ? blocks_[row / block_rows].get(row % block_rows)
                                             : open_[row % block_rows];
  }
  void set(std::size_t row, Word word);
  // Adds `count` rows: `word(0)`, `word(1)` and so on.
  template <class WordAt>
  void append(std::size_t count, WordAt word) {
    for (std::size_t done = 0; done < count;) {
      const std::size_t held = open_.size();
      open_.resize(std::min(block_rows, held + count - done));
      for (Word& place : std::span(open_).subspan(held)) place = word(done++);
      if (open_.size() == block_rows) seal({});
    }
  }
  void rewrite(const Edit& edit);

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::size_t block_rows = 4096;

  // Each word is held as its difference in bits from `first`, in as few whole bytes as will do.
  struct alignas(64) Block {
    Word first = 0;
    Word varying = 0;  // one run of bits, from `shift` up
    unsigned shift = 0;
    unsigned width = 0;  // in bytes
    std::vector<std::byte> bytes;

    Word get(std::size_t row) const { return read(&bytes[row * width]); }
    Word read(const std::byte* at) const {
      Word stored = 0;
      std::memcpy(&stored, at, sizeof stored);
      return first ^ (stored << shift & varying);
    }
    void pack(std::span<const Word> words, Word differences);
    void unpack(std::span<Word> words) const;
  };

  void seal(std::vector<std::byte> storage);

  std::vector<Block> blocks_;
  std::vector<Word> open_;  // the rows after the last whole block
};

// Values come back bit for bit. Those that are all the same take no memory.
template <class Value>
class Packed {
  using Word = PackedWords::Word;
  static_assert(std::is_trivially_copyable_v<Value> && sizeof(Value) <= sizeof(Word));

  struct Reader {
    const Packed* column = nullptr;
    Value operator()(std::size_t row) const { return (*column)[row]; }
  };

 public:
  using Iterator = boost::transform_iterator<Reader, boost::counting_iterator<std::size_t>>;

  std::size_t size() const { return words_.size(); }
  bool empty() const { return size() == 0; }
  // The result is const so that assigning to it does not compile.
  const Value operator[](std::size_t row) const { return value_of(words_.get(row)); }
  Value front() const { return (*this)[0]; }
  Iterator begin() const { return {std::size_t{0}, Reader{this}}; }
  Iterator end() const { return {size(), Reader{this}}; }

  void set(std::size_t row, Value value) { words_.set(row, word_of(value)); }
  // Adds `count` rows: `value(0)`, `value(1)` and so on, called in order.
  template <class ValueAt>
  void append(std::size_t count, ValueAt value) {
    words_.append(count, [&](std::size_t i) { return word_of(value(i)); });
  }
  // Keeps the rows for which `keep(row)` holds, as `change(value)`. Both are called in order.
  template <class Keep, class Change = std::identity>
  void retain(Keep keep, Change change = {}) {
    words_.rewrite([&](std::size_t first, std::span<Word> words) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < words.size(); ++i) {
        const bool stays = keep(first + i);
        words[kept] = stays ? word_of(change(value_of(words[i]))) : words[i];
        kept += stays ? 1 : 0;
      }
      return kept;
    });
  }

 private:
  static Word word_of(Value value) {
    Word word = 0;
    std::memcpy(&word, &value, sizeof value);
    return word;
  }
  static Value value_of(Word word) {
    Value value;
    std::memcpy(static_cast<void*>(&value), &word, sizeof value);
    return value;
  }

  PackedWords words_;
};

}  // namespace bqworth
