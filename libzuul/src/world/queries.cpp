#include "world/queries.hpp"

#include "world/arithmetic.hpp"
#include "world/visit_things.hpp"

namespace zuul::detail::world {
namespace {

/// The outermost thing that holds this one, or the thing itself; `none` if a closed container or a character hides it.
ThingId outermostShowing(const Model& model, const State& state, ThingId thing) {
    for (Place place = state.placeOf(thing); isThing(place); place = state.placeOf(thing)) {
        thing = thingAt(place);
        if (!showsContents(model, state, thing)) {
            return none;
        }
    }
    return thing;
}

} // namespace

bool evaluate(const Model& model, const State& state, const Condition& condition, Chance* chance) {
    const auto partHolds = [&](const Condition& part) { return holds(model, state, part, chance); };
    switch (condition.kind) {
    case Condition::Kind::Always:
        return true;
    case Condition::Kind::Never:
        return false;
    case Condition::Kind::Compare:
        if (state.watcher() != nullptr) {
            state.watcher()->compared(condition.subject, condition);
        }
        return compare(state.values()[condition.subject], condition.comparison, condition.value);
    case Condition::Kind::Here:
        return isHere(model, state, condition.subject);
    case Condition::Kind::Near:
        return isInReach(model, state, condition.subject);
    case Condition::Kind::Dark:
        return isDark(model, state);
    case Condition::Kind::Roll:
    case Condition::Kind::Relation:
        return comparisonHolds(model, state, condition, chance);
    case Condition::Kind::Moved:
        return !isUnmoved(model, state, condition.subject);
    case Condition::Kind::AtBookmark: {
        const Value here = bookmarkOf(state.room());
        return state.get(condition.subject) == here;
    }
    case Condition::Kind::Not:
        return !partHolds(condition.parts.front());
    case Condition::Kind::And:
        return std::ranges::all_of(condition.parts, partHolds);
    case Condition::Kind::Or:
        return std::ranges::any_of(condition.parts, partHolds);
    }
    return false;
}

bool hasRoll(const Model& model, const Condition& condition) {
    const auto isRoll = [](const Amount& part) { return part.kind == Amount::Kind::Roll; };
    return condition.kind == Condition::Kind::Roll ||
           (condition.kind == Condition::Kind::Relation && anyPartOf(model.amounts[condition.subject], isRoll)) ||
           std::ranges::any_of(condition.parts, [&](const Condition& part) { return hasRoll(model, part); });
}

bool isHere(const Model& model, const State& state, ThingId thing) {
    const std::vector<ThingId>& shared = model.rooms[state.room()].shared;
    return state.placeOf(thing) == inRoom(state.room()) || (contains(shared, thing) && isUnmoved(model, state, thing));
}

bool showsContents(const Model& model, const State& state, ThingId thing) {
    const ThingModel& holder = model.things[thing];
    return holder.supporter || (holder.container && (holder.open == none || state.get(holder.open) != 0));
}

bool lacksLight(const Model& model, const State& state) {
    // With many lights, scanning the room is faster. A watcher needs the other loop, which reads every light's place.
    constexpr std::size_t fewLights = 16;
    if (model.lights.size() > fewLights && state.watcher() == nullptr) {
        bool isLit = false;
        const auto look = [&](ThingId thing) { isLit = isLit || holds(model, state, model.things[thing].light); };
        forEachHere(model, state, look);
        forEachCarried(model, state, look);
        return !isLit;
    }
    return std::ranges::none_of(model.lights, [&](ThingId light) {
        const ThingId outer = outermostShowing(model, state, light);
        return outer != none && (isHeld(state.placeOf(outer)) || isHere(model, state, outer)) &&
               holds(model, state, model.things[light].light);
    });
}

bool isInReach(const Model& model, const State& state, ThingId thing) {
    const ThingId outer = outermostShowing(model, state, thing);
    return outer != none && (isHeld(state.placeOf(outer)) || (isHere(model, state, outer) && !isDark(model, state)));
}

void listInReach(const Model& model, const State& state, std::vector<ThingId>& things) {
    const auto add = [&](ThingId thing) { things.push_back(thing); };
    things.clear();
    if (!isDark(model, state)) {
        forEachHere(model, state, add);
    }
    forEachCarried(model, state, add);
}

bool isCarried(const State& state, ThingId thing) {
    Place place = state.placeOf(thing);
    while (isThing(place)) {
        place = state.placeOf(thingAt(place));
    }
    return isHeld(place);
}

bool encloses(const State& state, ThingId thing, Place place) {
    while (isThing(place) && thingAt(place) != thing) {
        place = state.placeOf(thingAt(place));
    }
    return isThing(place);
}

std::int64_t weightIn(const Model& model, const State& state, Place place) {
    if (state.watcher() != nullptr) {
        state.watcher()->weighed(place);
    }
    std::int64_t weight = 0;
    forEachWithin(
        state, place, [](ThingId) { return true; }, [&](ThingId thing) { weight += model.things[thing].weight; });
    return weight;
}

Value countIn(const Model& model, const State& state, Place place) {
    if (state.watcher() != nullptr) {
        state.watcher()->counted(place);
    }
    Value count = 0;
    for (const ThingId thing : state.contents(place)) {
        count += model.things[thing].fixed ? 0 : 1;
    }
    return count;
}

const ExitModel* findExit(const Model& model, const State& state, ExitWordId word) {
    for (const ExitModel& exit : model.rooms[state.room()].exits) {
        if (exit.word == word) {
            return holds(model, state, exit.visible) ? &exit : nullptr;
        }
    }
    return nullptr;
}

ThingId doorOf(const Model& model, const State& state, const ExitModel& exit) {
    return exit.door != none && isUnmoved(model, state, exit.door) ? exit.door : none;
}

std::int64_t scoreOf(const Model& model, const State& state) {
    std::int64_t score = 0;
    for (const RuleId id : model.scoringRules) {
        const Rule& rule = model.rules[id];
        score += state.get(rule.scored) != 0 ? rule.score : 0;
    }
    return score;
}

} // namespace zuul::detail::world
