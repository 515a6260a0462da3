#include "check/task/idle_things.hpp"

#include "check/task/facts.hpp"
#include "play/actions.hpp"

#include <set>

namespace zuul::detail::check::task {
namespace {

/// Whether the pattern has a wildcard that an idle thing could be needed to fill.
bool matchesAnyThing(const Model& model, const Pattern& pattern) {
    if (pattern.verb == none) {
        return true;
    }
    const world::Grammar& grammar = model.verbs[pattern.verb].grammar;
    const bool needsFirst = grammar.fewest >= 1 || pattern.second != none;
    return (grammar.first == Slot::Thing && pattern.first == none && needsFirst) ||
           (grammar.second == Slot::Thing && pattern.second == none && grammar.fewest >= 2);
}

/// Whether a limit or a rule may take notice of things that it does not name.
bool noticesEveryThing(const Model& model) {
    const auto isLimit = [](Value most) { return most != unlimited; };
    const auto isWild = [&](const Pattern& pattern) { return matchesAnyThing(model, pattern); };
    return model.limitsLoad() || countsPlaces(model) ||
           std::ranges::any_of(model.rooms, isLimit, &RoomModel::capacity) ||
           std::ranges::any_of(model.things, isLimit, &ThingModel::capacity) ||
           std::ranges::any_of(model.rules, [&](const Rule& rule) {
               return std::ranges::any_of(rule.patterns, isWild) || !rule.except.empty();
           });
}

std::set<ThingId> listNamedThings(const Model& model) {
    std::set<ThingId> named;
    forEachTest(model, [&](const Condition& test) {
        if (test.kind == Condition::Kind::Here || test.kind == Condition::Kind::Near ||
            test.kind == Condition::Kind::Moved) {
            named.insert(test.subject);
        } else if (test.kind == Condition::Kind::Compare &&
                   model.variables[test.subject].kind == Variable::Kind::Location) {
            named.insert(model.variables[test.subject].owner);
        }
    });
    for (const Rule& rule : model.rules) {
        for (const Pattern& pattern : rule.patterns) {
            const world::Grammar& grammar = model.verbs[pattern.verb].grammar;
            named.insert({grammar.first == Slot::Thing ? pattern.first : none,
                          grammar.second == Slot::Thing ? pattern.second : none});
        }
        for (const Effect& effect : rule.effects) {
            const bool namesTwo = effect.kind == Effect::Kind::MoveBeside || effect.kind == Effect::Kind::SwapThings;
            named.insert({movesThing(effect) ? effect.subject : none, namesTwo ? effect.other : none});
        }
    }
    for (const RoomModel& room : model.rooms) {
        for (const ExitModel& exit : room.exits) {
            named.insert({exit.key, exit.door});
        }
    }
    for (const ThingModel& thing : model.things) {
        named.insert(thing.key);
    }
    return named;
}

} // namespace

std::vector<ThingId> listIdleThingsToFix(const Model& model, const State& state) {
    if (model.things.size() <= maxGroundedIdleThings || !play::findIdleCommand(model) || noticesEveryThing(model)) {
        return {};
    }
    const std::set<ThingId> named = listNamedThings(model);
    std::vector<ThingId> idle;
    for (ThingId id = 0; id < model.things.size(); ++id) {
        const ThingModel& thing = model.things[id];
        const bool isPlain = !thing.holdsThings && thing.light.kind == Condition::Kind::Never && thing.open == none &&
                             thing.locked == none && thing.charge == none;
        if (isPlain && isLiftable(model, id) && isRoom(state.placeOf(id)) && !named.contains(id)) {
            idle.push_back(id);
        }
    }
    return idle.size() > maxGroundedIdleThings ? idle : std::vector<ThingId>{};
}

} // namespace zuul::detail::check::task
