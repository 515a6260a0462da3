// Carries out the effects of a rule.
#include "play/turn_context.hpp"
#include "world/arithmetic.hpp"

namespace zuul::detail::play {
namespace {

Place choose(const TurnContext& context, const std::vector<Place>& places) {
    return places[places.size() == 1 ? 0 : context.chance.pick(places.size())];
}

void moveThing(const TurnContext& context, const Effect& effect, Place to) {
    const ThingId thing = effect.subject;
    if (world::encloses(context.state, thing, to)) {
        return;
    }
    const bool announced = effect.announced && context.narrator != nullptr;
    const bool wasSeen = announced && world::isInReach(context.model, context.state, thing);
    context.set(locationVar(thing), to);
    if (announced && wasSeen != world::isInReach(context.model, context.state, thing)) {
        const ThingModel& mover = context.model.things[thing];
        wasSeen ? context.say(mover.leaves, "leaves", {thing}) : context.say(mover.arrives, "arrives", {thing});
    }
}

/// The place of the thing, for another to go to. That one is then held, even if this one is worn.
Place placeBeside(const TurnContext& context, ThingId thing) {
    const Place place = context.state.copy(locationVar(thing));
    return place == worn ? inHand : place;
}

void swapThings(const TurnContext& context, ThingId first, ThingId second) {
    const Place forSecond = placeBeside(context, first);
    const Place forFirst = placeBeside(context, second);
    if (!world::encloses(context.state, first, forFirst) && !world::encloses(context.state, second, forSecond)) {
        context.set(locationVar(first), forFirst);
        context.set(locationVar(second), forSecond);
    }
}

void take(const TurnContext& context, ThingId thing) {
    if (context.model.things[thing].wearable && context.state.placeOf(thing) == worn) {
        return;
    }
    world::Watcher* watcher = context.state.watcher();
    const bool fits =
        watcher != nullptr && context.model.limitsLoad() ? watcher->guess(2) == 0 : !isTooMuchToCarry(context, thing);
    if (context.require(fits, "load_too_heavy", {thing})) {
        context.set(locationVar(thing), inHand);
    }
}

void setCounter(const TurnContext& context, VarId id, std::int64_t value) {
    const Variable& counter = context.model.variables[id];
    context.set(id, static_cast<Value>(std::clamp<std::int64_t>(value, counter.min, counter.max)));
}

void swapCounters(const TurnContext& context, VarId first, VarId second) {
    const Value forSecond = context.state.get(first);
    setCounter(context, first, context.state.get(second));
    setCounter(context, second, forSecond);
}

void useBookmark(TurnContext& context, const Effect& effect) {
    const bool goes = movesPlayer(effect);
    const Value remembered = goes ? context.state.get(effect.subject) : 0;
    if (effect.kind != Effect::Kind::GoToBookmark) {
        context.set(effect.subject, world::bookmarkOf(context.state.room()));
    }
    if (remembered != 0) {
        context.arrive(world::bookmarkedRoom(remembered));
    }
}

void apply(TurnContext& context, const Effect& effect) {
    switch (effect.kind) {
    case Effect::Kind::Set:
        context.set(effect.subject, effect.value);
        break;
    case Effect::Kind::Add:
        setCounter(context, effect.subject, std::int64_t{context.state.get(effect.subject)} + effect.value);
        break;
    case Effect::Kind::Assign:
        setCounter(context, effect.subject,
                   world::evaluate(context.model, context.state, context.model.amounts[effect.other], &context.chance));
        break;
    case Effect::Kind::SwapCounters:
        swapCounters(context, effect.subject, effect.other);
        break;
    case Effect::Kind::Move:
        moveThing(context, effect, choose(context, effect.places));
        break;
    case Effect::Kind::MoveHere:
        moveThing(context, effect, inRoom(context.state.room()));
        break;
    case Effect::Kind::MoveBeside:
        moveThing(context, effect, placeBeside(context, effect.other));
        break;
    case Effect::Kind::MoveToBookmark:
        if (const Value remembered = context.state.get(effect.other); remembered != 0) {
            moveThing(context, effect, inRoom(world::bookmarkedRoom(remembered)));
        }
        break;
    case Effect::Kind::SwapThings:
        swapThings(context, effect.subject, effect.other);
        break;
    case Effect::Kind::Take:
        take(context, effect.subject);
        break;
    case Effect::Kind::Go:
        context.arrive(roomAt(choose(context, effect.places)));
        break;
    case Effect::Kind::BookmarkHere:
    case Effect::Kind::GoToBookmark:
    case Effect::Kind::SwapRooms:
        useBookmark(context, effect);
        break;
    case Effect::Kind::Say:
        context.say(effect.text);
        break;
    case Effect::Kind::Look:
        if (!context.arrived) { // Otherwise the room is about to be shown.
            context.showRoom();
        }
        break;
    case Effect::Kind::List:
        if (context.narrator != nullptr) {
            context.narrator->showInventory();
        }
        break;
    case Effect::Kind::JumpUnless:
        break;
    }
}

} // namespace

void applyEffects(TurnContext& context, const std::vector<Effect>& effects) {
    for (std::size_t next = 0; next < effects.size();) {
        const Effect& effect = effects[next];
        apply(context, effect);
        next = effect.kind == Effect::Kind::JumpUnless && !context.test(effect.condition) ? effect.other : next + 1;
    }
}

} // namespace zuul::detail::play
