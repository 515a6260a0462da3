#pragma once

#include "world/queries.hpp"

#include <string>

namespace zuul::detail::parse {

/// A line that the parser reads as exactly this action when the game is in this state, whatever was typed before.
/// The action must be one that ActionLister lists there.
std::string commandFor(const Model& model, const State& state, const Action& action);

} // namespace zuul::detail::parse
