// Read-only questions about a state. None scans every thing, so their cost does not grow with the world.
#pragma once

#include "world/model.hpp"

namespace zuul::detail::world {

/// The source of random outcomes. A game rolls dice; a search supplies each possible outcome in turn.
class Chance {
public:
    virtual ~Chance() = default;

    /// Whether Model::rolls[roll], which has a fixed target, passes this time.
    virtual bool passes(RollId roll) = 0;
    /// The total of a roll that has no fixed target.
    virtual std::int64_t total(RollId roll) = 0;
    /// Tests such a roll. A search overrides this, to try two outcomes in place of every total.
    virtual bool reaches(RollId roll, Comparison comparison, Value target) {
        return compare(total(roll), comparison, target);
    }
    /// Picks a number below `count`, which is at least 2. Every such number is possible.
    virtual std::size_t pick(std::size_t count) = 0;
};

/// Evaluates a condition. If `chance` is null, every roll in it fails.
bool evaluate(const Model& model, const State& state, const Condition& condition, Chance* chance);

/// As evaluate(), but quicker for the many conditions that the author has left out.
inline bool holds(const Model& model, const State& state, const Condition& condition, Chance* chance = nullptr) {
    return condition.kind == Condition::Kind::Always || evaluate(model, state, condition, chance);
}

/// Whether chance may decide the condition.
bool hasRoll(const Model& model, const Condition& condition);

inline bool isWon(const Model& model, const State& state) {
    return state.hasEnded() && model.endings[state.ending()].win;
}

inline bool isUnmoved(const Model& model, const State& state, ThingId thing) {
    return state.placeOf(thing) == model.startPlace(thing);
}

/// Whether the thing lies directly in the player's room, or is shared with it and has not been moved.
bool isHere(const Model& model, const State& state, ThingId thing);

/// Whether what is in or on the thing can be seen and reached: it is a supporter or an open container.
bool showsContents(const Model& model, const State& state, ThingId thing);

/// Whether no light source is held, is here, or is visible in or on a thing that is.
bool lacksLight(const Model& model, const State& state);

/// Whether the player cannot see.
inline bool isDark(const Model& model, const State& state) {
    const Condition& dark = model.rooms[state.room()].dark;
    return dark.kind != Condition::Kind::Never && holds(model, state, dark) && lacksLight(model, state);
}

/// Whether the player can touch the thing: it is held, worn, or here in the light, or is visible in or on such a thing.
bool isInReach(const Model& model, const State& state, ThingId thing);

/// Replaces `things` with those in reach: first what is here, then what is held.
void listInReach(const Model& model, const State& state, std::vector<ThingId>& things);

/// Whether the thing is held or worn, or is inside something that is.
bool isCarried(const State& state, ThingId thing);

/// Whether `place` is in or on the thing, at any depth.
bool encloses(const State& state, ThingId thing, Place place);

/// The weight of all that is in the place, at any depth.
std::int64_t weightIn(const Model& model, const State& state, Place place);

/// How many things that are not fixed lie directly in the place.
Value countIn(const Model& model, const State& state, Place place);

/// The exit of the player's room that has this word and is visible, or null.
const ExitModel* findExit(const Model& model, const State& state, ExitWordId word);

/// The exit's door, or `none` if it has none or the door has been moved away.
ThingId doorOf(const Model& model, const State& state, const ExitModel& exit);

/// The sum of the scores awarded so far.
std::int64_t scoreOf(const Model& model, const State& state);

} // namespace zuul::detail::world
