// Ways that a player could find from memory.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::inline play {

/// An exit of the player's room that leads to `to`, open if any is; `none` if there is none.
ExitWordId findWayBack(const Model& model, const State& state, RoomId to);

/// The shortest chain of listed exits through seen rooms, by ways that look open if there are such. Empty if none.
std::vector<const ExitModel*> findPath(const Model& model, const State& state, const std::vector<bool>& seen,
                                       RoomId to);

} // namespace zuul::detail::inline play
