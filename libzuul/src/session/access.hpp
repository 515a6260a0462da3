// Gives the checker's hints read access to the private state of a Game.
#pragma once

#include "world/model.hpp"

#include <dice/rng.hpp>
#include <zuul/game.hpp>

namespace zuul::detail::session {

struct GameAccess {
    static const State& state(const Game& game);
    /// The generator as the next turn will find it.
    static const dice::Rng& rng(const Game& game);
    static bool hasSeen(const Game& game, RoomId room);
    /// How many times `undo` would work.
    static std::size_t undoDepth(const Game& game);
    /// The changes that the `count`-th `undo` from now (1 to undoDepth()) would revert, for State::takeBack().
    static std::span<const world::Change> undoChanges(const Game& game, std::size_t count);
};

} // namespace zuul::detail::session
