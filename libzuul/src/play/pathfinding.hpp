// Finds the exits that `back` and `go to` take, using only what the player knows.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::play {

/// The word of an exit from the player's room to `to`, preferring one that looks open; `none` if there is none.
ExitWordId findWayBack(const Model& model, const State& state, RoomId to);

/// The shortest path by listed exits through seen rooms, using only exits that look open if that is possible; or empty.
std::vector<const ExitModel*> findPath(const Model& model, const State& state, const std::vector<bool>& seen,
                                       RoomId to);

} // namespace zuul::detail::play
