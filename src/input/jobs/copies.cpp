#include "input/jobs/copies.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace bqworth::jobs {
namespace {

using Fingerprints = std::span<const Draft::Fingerprint>;

// The first row with each fingerprint, and how often one file has had it.
struct EarlierRows {
  std::uint32_t first_row = 0;
  std::uint32_t most_in_a_file = 0;
  std::uint32_t in_this_file = 0;
  std::uint32_t file = 0;
};

}  // namespace

void mark_copies(Draft& draft, bool whole_files_too) {
  std::unordered_map<std::uint64_t, EarlierRows> timed_rows;
  std::unordered_map<std::uint64_t, std::uint32_t> whole_files;  // to their first rows
  Fingerprints rest = draft.fingerprints;
  for (std::uint32_t file = 0; !rest.empty(); ++file) {
    const auto next = std::ranges::lower_bound(rest, draft.rows_of(file).last, {},
                                               [](auto each) { return std::size_t{each.row}; });
    const Fingerprints own(rest.begin(), next);
    rest = rest.subspan(own.size());
    if (own.empty()) continue;
    std::uint64_t sum = 0;
    for (const Draft::Fingerprint each : own) sum += each.hash;
    const auto original = whole_files.try_emplace(sum, own.front().row).first;
    const bool is_new = !whole_files_too || original->second == own.front().row;
    for (const auto [row, hash] : own) {
      if (!is_new) draft.mark_repeat(original->second, row);
      if (!is_new || !draft.details.times || !known_time(draft.table.start[row])) continue;
      EarlierRows& earlier =
          timed_rows.try_emplace(hash, EarlierRows{row, 0, 0, file}).first->second;
      if (std::exchange(earlier.file, file) != file) earlier.in_this_file = 0;
      if (++earlier.in_this_file <= earlier.most_in_a_file)
        draft.mark_repeat(earlier.first_row, row);
      earlier.most_in_a_file = std::max(earlier.most_in_a_file, earlier.in_this_file);
    }
  }
}

}  // namespace bqworth::jobs
