#pragma once

#include "play/narrator.hpp"
#include "play/step.hpp"

namespace zuul::detail::play {

/// What verbs and rules act through during one turn. Every write is recorded in `turn`, so that it can be undone.
struct TurnContext {
    const Model& model;
    State& state;
    world::Chance& chance;
    Turn& turn;
    Narrator* narrator = nullptr;
    bool seemsDark = false; ///< Whether the room was dark when the player was last shown it.
    bool arrived = false;   ///< The player has come into a room whose Enter rules have not yet run.
    bool showsRooms = true; ///< False before the first turn, when the room is shown afterwards.

    [[nodiscard]] bool test(const Condition& condition) const { return world::holds(model, state, condition, &chance); }

    void set(VarId variable, Value value) const {
        if (const Value before = state.values()[variable]; before != value) {
            turn.changes.push_back({variable, before});
        }
        state.set(variable, value);
    }

    void arrive(RoomId room) {
        set(roomVar, static_cast<Value>(room));
        arrived = true;
    }

    void showRoom() {
        if (narrator != nullptr && showsRooms) {
            narrator->showRoom();
            seemsDark = world::isDark(model, state);
        }
    }

    void say(Message message, const About& about = {}) const {
        if (narrator != nullptr) {
            narrator->say(message, about);
        }
    }

    void say(const Text& text) const {
        if (narrator != nullptr && !text.empty()) {
            narrator->say(text);
        }
    }

    /// Says the author's text, or the stock message if that is empty.
    void say(const Text& text, Message otherwise, const About& about = {}) const {
        text.empty() ? say(otherwise, about) : say(text);
    }

    /// Checks a precondition of a verb: returns `isMet`, and says why not if that is false.
    [[nodiscard]] bool require(bool isMet, Message refusal, const About& about = {}) const {
        if (!isMet) {
            say(refusal, about);
        }
        return isMet;
    }
};

/// Carries out a rule's effects, following their jumps.
void applyEffects(TurnContext& context, const std::vector<Effect>& effects);

/// Whether picking up the thing would pass the load limit.
bool isTooMuchToCarry(const TurnContext& context, ThingId thing);

/// Runs the verb's default behaviour on things that are in reach. Returns false, and changes nothing, if it is refused.
bool performVerb(TurnContext& context, const Action& action);

} // namespace zuul::detail::play
