// The variables of a world and their domains. A variable is live if its value can affect play. Scores, counters that
// only texts read, and the places of things that can never move are not live.
#pragma once

#include "world/queries.hpp"

#include <functional>
#include <optional>

namespace zuul::detail::check::task {

inline bool isLiftable(const Model& model, ThingId thing) {
    return !model.things[thing].fixed && model.things[thing].weight <= model.maxLift;
}

using world::movesThing;

inline Value capacityOf(const Model& model, Place place) {
    return isRoom(place)    ? model.rooms[roomAt(place)].capacity
           : isThing(place) ? model.things[thingAt(place)].capacity
                            : unlimited;
}

/// The amount that the test compares, or `none`.
AmountId comparedAmount(const Model& model, const Condition& test);

/// Visits every condition that affects play, and each of its parts. Conditions inside texts do not, and are skipped.
void forEachTest(const Model& model, const std::function<void(const Condition&)>& visit);

/// Whether a condition or an effect counts all the things in a place.
bool countsPlaces(const Model& model);

/// The live variables, sorted. An assignment to all of them is called a full state.
std::vector<VarId> listLiveVariables(const Model& model, const State& initial);

/// A fact is a variable with one of its values. The facts of one variable have consecutive ids, in order of value. The
/// player's room is the first variable, so the fact "the player is in room r" has the id r.
using FactId = std::uint32_t;
using FactList = std::vector<FactId>; ///< Always sorted.

/// Numbers every value that a live variable might take. The other variables have no facts.
class Facts {
public:
    /// A world that exceeds one of these gets no task, and is left to breadth-first search.
    static constexpr std::size_t maxFacts = 200'000;
    static constexpr std::int64_t maxCounterRange = 10'000;

    /// Returns nothing if a limit is exceeded.
    static std::optional<Facts> list(const Model& model, const State& initial, const std::vector<VarId>& live);

    [[nodiscard]] FactId size() const { return static_cast<FactId>(values_.size()); }
    [[nodiscard]] VarId variableCount() const { return static_cast<VarId>(starts_.size() - 1); }
    [[nodiscard]] FactId begin(VarId variable) const { return starts_[variable]; }
    [[nodiscard]] FactId end(VarId variable) const { return starts_[variable + 1]; }
    [[nodiscard]] std::uint32_t count(VarId variable) const { return end(variable) - begin(variable); }
    [[nodiscard]] bool isLive(VarId variable) const { return count(variable) > 0; }
    [[nodiscard]] FactList domainOf(VarId variable) const;

    [[nodiscard]] VarId variableOf(FactId fact) const { return variables_[fact]; }
    [[nodiscard]] Value valueOf(FactId fact) const { return values_[fact]; }
    /// Returns `none` if the variable never has this value.
    [[nodiscard]] FactId find(VarId variable, Value value) const;

    /// Whether the thing may come to be in the player's hand or inside another thing.
    [[nodiscard]] bool mayBeCarried(ThingId thing) const;
    /// The thing whose place this variable holds, or `none` for any other kind of variable.
    [[nodiscard]] ThingId thingOf(VarId variable) const {
        return variable >= locationVar(0) && variable < locationVar(things_) ? variable - locationVar(0) : none;
    }

private:
    ThingId things_ = 0;
    std::vector<FactId> starts_{0};
    std::vector<VarId> variables_;
    std::vector<Value> values_;
};

} // namespace zuul::detail::check::task
