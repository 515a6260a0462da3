#include "session/view.hpp"

#include "play/actions.hpp"
#include "play/narrator.hpp"

namespace zuul::detail::session {
namespace {

View::Way wayOf(const parse::Scope& scope, const ExitModel& exit, bool isDark) {
    const Model& model = scope.model;
    View::Way way{.word = model.exitWords[exit.word], .to = scope.hasSeen(exit.to) ? model.rooms[exit.to].id : ""};
    const ThingId door = world::doorOf(model, scope.state, exit);
    const bool seesDoor = door != none && world::isInReach(model, scope.state, door);
    way.door = seesDoor ? model.things[door].id : "";
    way.isLocked =
        (!isDark && scope.state.isSet(exit.lock)) || (seesDoor && scope.state.isSet(model.things[door].locked));
    return way;
}

View::Item::Place placeOf(Place place) {
    if (isHeld(place)) {
        return place == worn ? View::Item::Place::Worn : View::Item::Place::Held;
    }
    return isThing(place) ? View::Item::Place::InOrOnThing : View::Item::Place::Room;
}

View::Item::Opening openingOf(const State& state, const ThingModel& thing) {
    if (state.isSet(thing.open)) {
        return View::Item::Opening::Open;
    }
    if (state.isSet(thing.locked)) {
        return View::Item::Opening::Locked;
    }
    return thing.open == none ? View::Item::Opening::None : View::Item::Opening::Closed;
}

View::Item itemOf(const parse::Scope& scope, const play::Prose& prose, ThingId id) {
    const ThingModel& thing = scope.model.things[id];
    View::Item item{.id = thing.id,
                    .description = prose.description(id),
                    .place = placeOf(scope.state.placeOf(id)),
                    .opening = openingOf(scope.state, thing),
                    .isScenery = thing.scenery,
                    .isCharacter = thing.character};
    if (world::showsContents(scope.model, scope.state, id)) {
        for (const ThingId inner : scope.state.contents(inThing(id))) {
            item.contents.push_back(scope.model.things[inner].id);
        }
    }
    return item;
}

} // namespace

View makeView(const parse::Scope& scope, const play::Prose& prose, const std::vector<Action>& actions) {
    const Model& model = scope.model;
    const RoomModel& room = model.rooms[scope.state.room()];
    const bool isDark = world::isDark(model, scope.state);
    View view{.room = room.id, .title = isDark ? "" : room.name, .description = prose.roomText(), .isDark = isDark};
    for (const ExitModel& exit : room.exits) {
        if (play::isListed(model, scope.state, exit)) {
            view.exits.push_back(wayOf(scope, exit, isDark));
        }
    }
    for (const ThingId thing : scope.inReach) {
        view.things.push_back(itemOf(scope, prose, thing));
    }
    for (const Action& action : actions) {
        view.choices.push_back({parse::commandFor(model, scope.state, action), model.verbs[action.verb].name,
                                play::listObjectIds(model, action)});
    }
    return view;
}

void addEvents(const Model& model, const State& state, std::span<const world::Change> changes,
               std::vector<Event>& events) {
    // The room is the first variable, and places come before scores. Of each variable, the earliest change counts.
    std::vector<world::Change> sorted;
    if (!std::ranges::is_sorted(changes, {}, &world::Change::variable)) { // Most are, and sorting allocates.
        sorted.assign(changes.begin(), changes.end());
        std::ranges::stable_sort(sorted, {}, &world::Change::variable);
        changes = sorted;
    }
    VarId previous = none;
    for (const auto& [id, before] : changes) {
        const Variable& variable = model.variables[id];
        const Value now = state.get(id);
        if (id == std::exchange(previous, id) || now == before) {
            continue;
        }
        if (variable.kind == Variable::Kind::Room) {
            events.push_back({Event::Kind::Moved, model.rooms[state.room()].id});
        } else if (variable.kind == Variable::Kind::Location && isHeld(now) != isHeld(before)) {
            events.push_back(
                {isHeld(now) ? Event::Kind::Took : Event::Kind::Released, model.things[variable.owner].id});
        } else if (variable.kind == Variable::Kind::Scored) {
            events.push_back({.kind = Event::Kind::Scored, .points = model.rules[variable.owner].score});
        }
    }
    if (state.hasEnded()) {
        events.push_back({Event::Kind::Ended});
    }
}

} // namespace zuul::detail::session
