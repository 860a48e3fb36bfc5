// A fast 64-bit hash of a text, the same on every machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace bqworth::records {

std::uint64_t text_hash(std::string_view text);

}  // namespace bqworth::records
