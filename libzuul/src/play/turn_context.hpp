#pragma once

#include "play/narrator.hpp"
#include "play/step.hpp"

namespace zuul::detail::inline play {

/// A turn under way: what the verbs and the rules act through. Every write is noted in the Turn.
struct TurnContext {
    const Model& model;
    State& state;
    world::Chance& chance;
    Turn& turn;
    Narrator* narrator = nullptr;
    bool seemsDark = false; ///< As the listener last knew the room.
    bool arrived = false;   ///< The player has come into a room whose Enter rules have not yet run.

    [[nodiscard]] bool test(const world::Condition& condition) const {
        return condition.kind == world::Condition::Kind::Always || world::holds(model, state, condition, &chance);
    }

    void set(VarId variable, Value value) const {
        if (const Value before = state.values()[variable]; before != value) {
            turn.changes.push_back({variable, before});
        }
        state.set(variable, value);
    }

    void move(ThingId thing, Place place) const { set(world::locationVar(thing), place); }

    void arrive(RoomId room) {
        set(world::roomVar, static_cast<Value>(room));
        arrived = true;
    }

    void say(Message message, const About& about = {}) const {
        if (narrator != nullptr) {
            narrator->say(message, about);
        }
    }

    void say(const world::Text& text) const {
        if (narrator != nullptr) {
            narrator->say(text);
        }
    }

    /// The author's own words if there are any, and otherwise the stock ones.
    void say(const world::Text& text, Message otherwise, const About& about = {}) const {
        text.empty() ? say(otherwise, about) : say(text);
    }

    /// Says why not, and is what a verb returns on failing.
    [[nodiscard]] bool refuse(Message message, const About& about = {}) const {
        say(message, about);
        return false;
    }

    /// Says what was done, and is what a verb returns on succeeding.
    [[nodiscard]] bool report(Message message, const About& about = {}) const {
        say(message, about);
        return true;
    }
};

/// Carries out a verb for which no On rule stood in, on things that are in reach. False if it was refused, in which
/// case nothing has changed.
bool performVerb(TurnContext& context, const Action& action);

} // namespace zuul::detail::inline play
