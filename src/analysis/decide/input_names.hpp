// What to call the inputs of a decision in a sentence.
#pragma once

#include <map>
#include <string>

namespace bqworth {

struct Evidence;
struct Scenario;

// By key path or random stream: "option.wide table.refresh.every" is "wide table's refresh
// interval". Whatever makes an input gives its name, so no path is ever taken apart.
using InputNames = std::map<std::string, std::string>;

void add_input_names(InputNames& names, const Evidence& evidence);
void add_input_names(InputNames& names, const Scenario& scenario);

}  // namespace bqworth
