// The whole program as a function of its arguments and streams.
#pragma once

#include <exception>
#include <iosfwd>
#include <string>
#include <vector>

#include "input/sources.hpp"

namespace bqworth {

struct Terminal {
  bool colour = false;  // standard output may be coloured
  bool screen = false;  // standard output is a terminal
};

inline constexpr int exit_bad_input = 2;

// What to tell the user of an error. It takes no memory to say that there is none.
const char* message_of(const std::exception& error);

// `arguments` leaves out the program's name. Returns the exit code.
int run(const std::vector<std::string>& arguments, Sources& sources, std::ostream& out,
        std::ostream& err, Terminal terminal = {});

}  // namespace bqworth
