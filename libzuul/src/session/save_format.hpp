#pragma once

#include "world/model.hpp"

#include <dice/rng.hpp>

#include <map>

namespace zuul::detail::inline session {

/// All that a save holds.
struct Snapshot {
    State state;
    dice::Rng rng;
    std::int64_t turns = 0;
    std::vector<RoomId> seen{};
    std::vector<RoomId> trail{};                           ///< Oldest first.
    std::map<ThingId, std::vector<RoomId>> beamerTrails{}; ///< The trail at each beamer's charge.
};

/// Throws LimitError.
std::string writeSave(const Model& model, const Snapshot& snapshot);

/// Throws SaveError.
Snapshot readSave(const Model& model, std::string_view text);

} // namespace zuul::detail::inline session
