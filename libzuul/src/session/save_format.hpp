#pragma once

#include "world/model.hpp"

#include <dice/rng.hpp>

#include <map>

namespace zuul::detail::session {

/// The contents of a save.
struct Snapshot {
    State state;
    dice::Rng rng;
    std::int64_t turns = 0;
    std::vector<RoomId> seen{};
    std::vector<RoomId> trail{};                           ///< The back stack, oldest first.
    std::map<ThingId, std::vector<RoomId>> beamerTrails{}; ///< The back stack at each beamer's charge.
    bool hasBegun = false; ///< False for a new game, whose `at_start` rules have yet to run.
};

/// Serializes a game. Throws LimitError past maxSaveBytes.
std::string writeSave(const Model& model, const Snapshot& snapshot);

/// Parses a save. Throws SaveError if it is damaged or does not fit the world.
Snapshot readSave(const Model& model, std::string_view text);

} // namespace zuul::detail::session
