#pragma once

#include "world/model.hpp"

namespace zuul::detail::inline parse {

/// What CommandWords::getCommandList() gives.
std::string listCommandWords(const Model& model);

} // namespace zuul::detail::inline parse
