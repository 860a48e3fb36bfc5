#include "bigquery/names.hpp"

#include <fmt/format.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <boost/uuid/random_generator.hpp>
#include <cctype>

#include "core/text.hpp"

namespace bqworth::bigquery {
namespace {

std::string hex_of(const boost::uuids::uuid& id) {
  return fmt::format("{:02x}", fmt::join(id.begin(), id.end(), ""));
}

}  // namespace

std::string digest_of(std::string_view text) {
  const boost::uuids::name_generator_sha1 generator(boost::uuids::nil_uuid());
  return hex_of(generator(static_cast<const void*>(text.data()), text.size()));
}

std::string fresh_id() { return hex_of(boost::uuids::random_generator()()); }

std::string label_value(std::string_view name) {
  constexpr std::size_t longest = 63;
  constexpr std::size_t digits = 6;
  std::string value = lower_case(name.substr(0, longest));
  for (char& letter : value) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-') letter = '_';
  }
  if (value == name) return value;
  return fmt::format("{:.{}}-{:.{}}", value, longest - digits - 1, digest_of(name), digits);
}

}  // namespace bqworth::bigquery
