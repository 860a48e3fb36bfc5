// A model to start from, for the variants that some job files hold.
#pragma once

#include <string>

#include "engine/starter.hpp"

namespace bqworth {

std::string starter_model(const std::string& title, const StarterResult& result);

}  // namespace bqworth
