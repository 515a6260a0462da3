// An idle thing is a portable thing that nothing in the world can tell the place of: no condition, effect or pattern
// names it, and it is no key, light or holder. Any command on it equals `wait`. Relevance analysis would find that too,
// but only after grounding each such thing in each room, so if there are many they are fixed in place beforehand.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::check::task {

/// Up to this many idle things are grounded like any others, which gives exact warnings about them.
inline constexpr std::size_t maxGroundedIdleThings = 100;

/// The idle things that lie in a room, if there are more than maxGroundedIdleThings. Otherwise it is empty.
std::vector<ThingId> listIdleThingsToFix(const Model& model, const State& state);

} // namespace zuul::detail::check::task
