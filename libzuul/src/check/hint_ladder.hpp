// The hints that come before the command itself: what stands in the way, and then what would help.
//
// The obstacle is found by following the plan's causal links. The next step that is more than a walk writes some
// variables; a later step that reads one of them depends on it, and so on. The first dependent step that lies in a room
// which the player has seen, and that would be refused there now, is the obstacle. The hint quotes that refusal.
#pragma once

#include "session/history.hpp"

namespace zuul::detail::check {

/// A step of a win, and the room that it leaves the player in.
struct PlannedStep {
    Action action;
    RoomId roomAfter = none;
};

/// How many steps of a win are looked at for an obstacle.
inline constexpr std::size_t hintHorizon = 300;

/// One or two hints, the more general first. `win` starts from the game's present state, and is not empty.
std::vector<std::string> listNudges(const Model& model, const session::History& history,
                                    const std::vector<PlannedStep>& win);

} // namespace zuul::detail::check
