// The trail is the stack of rooms that `back` retraces. Where the player can `go`, `back` does nothing that `go`
// cannot, and the checker ignores the trail. In a world that has removed `go` but kept `back`, the trail decides which
// exit can be taken, so the checker appends it to the model's variables, together with the trail that each beamer
// remembers.
//
// A room is on top of the trail only while the player is in the room entered from it. If that has no exit back, neither
// it nor anything below it can ever be retraced, so the trail is emptied. That keeps most trails short.
#pragma once

#include "play/step.hpp"

#include <map>
#include <optional>

namespace zuul::detail::check::task {

/// The most rooms of a trail that a search remembers.
inline constexpr VarId maxRetracedRooms = 64;

class Trail {
public:
    /// Whether `back` is the only command that can take an exit, and there is an exit to take.
    static bool matters(const Model& model);
    /// Appends the variables of empty trails to a model for which matters() is true.
    static void addTo(Model& model);
    /// The trail in a model that has been through addTo(), or nothing if it does not matter.
    static std::optional<Trail> of(const Model& model);

    /// This and all later variables belong to the trails.
    [[nodiscard]] VarId firstVariable() const { return first_; }

    /// Adds a game's trails, each oldest first, to its state.
    [[nodiscard]] State extend(const State& state, const std::vector<RoomId>& rooms,
                               const std::map<ThingId, std::vector<RoomId>>& beamerRooms) const;

    /// As play::step(), but any `go` is played as `back`, and the trails are kept up. Throws Stopped if `back` leads to
    /// a room that has been forgotten.
    void step(State& state, Action action, world::Chance& chance, play::Turn& turn) const;

private:
    explicit Trail(const Model& model);

    [[nodiscard]] VarId firstOf(ThingId beamer) const;
    void push(std::vector<Value>& stack, RoomId from, RoomId to) const;

    const Model* model_;
    std::vector<ThingId> beamers_;
    VarId first_ = 0;
};

} // namespace zuul::detail::check::task
