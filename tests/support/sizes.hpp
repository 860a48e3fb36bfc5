// Sizes in bytes, written out apart from the program's own units.
#pragma once

namespace bqworth::test {

inline constexpr double mib = 1048576;
inline constexpr double gib = 1024 * mib;
inline constexpr double tib = 1024 * gib;

}  // namespace bqworth::test
