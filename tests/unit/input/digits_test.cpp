#include <doctest/doctest.h>

#include <string>

#include "input/jobs/records/number.hpp"

namespace bqworth::test {

TEST_CASE("digits of any length are read as the C library reads them, and nothing else is") {
  const std::string all = "9081726354453627";
  for (std::size_t length = 1; length <= all.size(); ++length) {
    const std::string digits = all.substr(0, length);
    CHECK(records::digits_value(digits) == std::stoll(digits));
    for (std::size_t place = 0; place < length; ++place) {
      for (int code = 0; code < 256; ++code) {
        std::string changed = digits;
        changed[place] = static_cast<char>(code);
        const bool digit = code >= '0' && code <= '9';
        CHECK(records::digits_value(changed) == (digit ? std::stoll(changed) : -1));
      }
    }
  }
  CHECK(records::digits_value("") == -1);
  CHECK(records::digits_value(all + "1") == -1);
}

}  // namespace bqworth::test
