// Turns a path from a search into the commands that a player types, and validates them by replaying them in a Game.
#pragma once

#include "check/search/plan_improvement.hpp"
#include "session/history.hpp"

namespace zuul::detail::check::report {

/// The position of a game as a state of the prover's space().
PackedState packGame(Prover& prover, const session::History& history);

/// The full states along a path of Prover::space(), starting with `fullFrom`.
std::vector<PackedState> followInFull(Prover& prover, PackedView fullFrom, const Path& path);

/// Phrases a path from the start, and replays it. If it needs luck, the first seed found to give that luck is used; if
/// none is found, the Route has no seed, and only step() has played it, with the outcomes forced. `goal` must hold at
/// the end and `beforeLast`, if given, just before the last command. Throws Error if the replay fails.
Route makeRoute(const World& world, Prover& prover, const Path& path, const GoalTest& goal,
                const GoalTest& beforeLast = {});

/// Decides whether the world can be won with the luck of this seed. The result has no notes.
Solution findSeededRoute(const World& world, Prover& prover, std::uint64_t seed, Effort effort);

} // namespace zuul::detail::check::report
