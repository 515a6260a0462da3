// Walks over the things in a place, in the order in which the player is told of them.
#pragma once

#include "world/queries.hpp"

namespace zuul::detail::world {

/// Visits the things inside `top` depth first, descending only where `enter` allows. Rules can nest things to any
/// depth, so it climbs back up through each thing's location instead of recursing.
template <typename Enter, typename Visit>
void forEachWithin(const State& state, Place top, Enter enter, Visit visit) {
    State::Contents at = state.contents(top);
    while (!at.empty()) {
        ThingId thing = *at;
        visit(thing);
        if (const State::Contents inner = state.contents(inThing(thing)); !inner.empty() && enter(thing)) {
            at = inner;
            continue;
        }
        for (++at; at.empty() && state.values()[locationVar(thing)] != top; ++at) {
            thing = thingAt(state.values()[locationVar(thing)]);
            at = State::Contents(state, thing);
        }
    }
}

/// Visits the things in the place, each followed by its visible contents.
template <typename Visit>
void forEachShown(const Model& model, const State& state, Place place, Visit visit) {
    if (!state.contents(place).empty()) {
        forEachWithin(state, place, [&](ThingId thing) { return showsContents(model, state, thing); }, visit);
    }
}

/// Likewise for the player's room, and the things that it shares with others. Darkness is ignored.
template <typename Visit>
void forEachHere(const Model& model, const State& state, Visit visit) {
    forEachShown(model, state, inRoom(state.room()), visit);
    for (const ThingId thing : model.rooms[state.room()].shared) {
        if (isUnmoved(model, state, thing)) {
            visit(thing);
            if (showsContents(model, state, thing)) {
                forEachShown(model, state, inThing(thing), visit);
            }
        }
    }
}

/// Likewise for what is held, and then what is worn.
template <typename Visit>
void forEachCarried(const Model& model, const State& state, Visit visit) {
    forEachShown(model, state, inHand, visit);
    forEachShown(model, state, worn, visit);
}

} // namespace zuul::detail::world
