#include "input/text_file.hpp"

#include <fmt/core.h>

#include "input/jobs/records/byte_source.hpp"
#include "input/jobs/records/fault.hpp"

namespace bqworth {

std::string read_text_file(const std::string& path, const Origin& named_at,
                           std::istream* standard_input) {
  constexpr std::size_t most_mib = 16;
  try {
    const auto source = records::open_text(path, standard_input);
    std::string text;
    std::string block(std::size_t{1} << 14, '\0');
    while (const std::size_t count = source->read(block)) {
      text.append(block, 0, count);
      if (text.size() > most_mib << 20) {
        throw records::Fault(fmt::format("the file is over {} MiB", most_mib),
                             "Check that it is the file you meant");
      }
    }
    return text;
  } catch (const records::Fault& fault) {
    throw InputError(named_at, fmt::format("{}: {}", path, fault.what()), fault.fix());
  }
}

}  // namespace bqworth
