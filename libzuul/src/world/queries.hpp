// Questions about a state. None changes it or allocates, and none looks at every thing.
#pragma once

#include "world/model.hpp"

namespace zuul::detail::inline world {

/// Where luck comes from: dice in a game, and each outcome in turn in a search.
class Chance {
public:
    virtual ~Chance() = default;

    /// Whether Model::rolls[roll] passes this time.
    virtual bool passes(RollId roll) = 0;
    /// A number below `count`, which is at least 2. Each can come up.
    virtual std::size_t pick(std::size_t count) = 0;
};

/// `chance` may be null for a condition without rolls.
bool holds(const Model& model, const State& state, const Condition& condition, Chance* chance = nullptr);

/// Whether the thing lies directly in the player's room, or is shared with it and has not been moved.
bool isHere(const Model& model, const State& state, ThingId thing);

/// Whether what is in or on the thing can be seen and reached: it is a supporter or an open container.
bool showsContents(const Model& model, const State& state, ThingId thing);

/// Whether the room is dark and no thing that gives light is held or here, or shown by a thing that is.
bool isDark(const Model& model, const State& state);

/// Whether the thing is held or worn, or is here and it is not dark, or is shown by a thing that is in reach.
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

} // namespace zuul::detail::inline world
