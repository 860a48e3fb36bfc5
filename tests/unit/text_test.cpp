#include "core/text.hpp"

#include <doctest/doctest.h>

namespace bqworth {

TEST_CASE("a misspelt name gets the nearest one, and a strange name the whole list") {
  const std::vector<std::string> keys{"query", "refresh", "storage"};
  CHECK(suggestion("refersh", keys) == "Did you mean \"refresh\"?");
  CHECK(suggestion("Storage", keys) == "Did you mean \"storage\"?");
  CHECK(suggestion("colour", keys) == "Use query, refresh or storage");
}

TEST_CASE("counts are grouped and agree with their noun") {
  CHECK(counted(1, "job") == "1 job");
  CHECK(counted(3707, "job") == "3,707 jobs");
  CHECK(counted(0, "query", "queries") == "0 queries");
}

TEST_CASE("a long list says how many it leaves out") {
  CHECK(listed({"a", "b", "c", "d"}, "and", 2) == "a, b and 2 more");
  CHECK(listed({"a", "b", "c"}, "and", 2) == "a, b and c");
}

}  // namespace bqworth
