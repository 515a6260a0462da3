// Grounding plays its turns in a stand-in for the world: a copy in which nothing reads all things' places at once.
#pragma once

#include "check/task/facts.hpp"

namespace zuul::detail::check::task {

/// Raises each limit so that step() still tests it, but it always passes. A limit that all the things together could
/// not exceed is removed.
Model withLimitsThatPass(Model model);

/// Rewrites each count of the things in a place as a tally, which tests those that can be there one by one. The game
/// plays the same. A count is left alone where no condition says exactly that a thing is in its place.
Model withCountsAsTallies(Model model, const Facts& facts, const State& initial);

} // namespace zuul::detail::check::task
