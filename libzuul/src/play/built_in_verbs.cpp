// The built-in verbs, one function each. Each returns whether it succeeded, and changes nothing if it did not.
#include "play/turn_context.hpp"

namespace zuul::detail::inline play {
namespace {

/// Calls a member of the narrator, if there is one, and reports success.
template <typename... Arguments>
bool show(const TurnContext& context, void (Narrator::*what)(Arguments...), Arguments... arguments) {
    if (context.narrator != nullptr) {
        (context.narrator->*what)(arguments...);
    }
    return true;
}

bool isHolding(const TurnContext& context, ThingId thing) {
    return thing != none && world::isHeld(context.state.placeOf(thing));
}

bool isSet(const TurnContext& context, VarId variable) {
    return variable != none && context.state.get(variable) != 0;
}

bool isFull(const TurnContext& context, Place place, Value capacity) {
    return capacity != world::unlimited && world::countIn(context.model, context.state, place) >= capacity;
}

bool isLocked(const TurnContext& context, const ExitModel& exit, ThingId door) {
    if (isSet(context, exit.lock) && !isHolding(context, exit.key)) {
        context.say("exit_locked", {.word = context.model.exitWords[exit.word]});
        return true;
    }
    if (door != none && isSet(context, context.model.things[door].locked) &&
        !isHolding(context, context.model.things[door].key)) {
        context.say("is_locked", {door});
        return true;
    }
    return false;
}

void openTheWay(const TurnContext& context, const ExitModel& exit, ThingId door) {
    if (isSet(context, exit.lock)) {
        context.set(exit.lock, 0);
        context.say("exit_unlocked", {.thing = exit.key, .word = context.model.exitWords[exit.word]});
    }
    if (door == none) {
        return;
    }
    const ThingModel& model = context.model.things[door];
    if (isSet(context, model.locked)) {
        context.set(model.locked, 0);
        context.say("unlocked", {door, model.key});
    }
    if (model.open != none && !isSet(context, model.open)) {
        context.set(model.open, 1);
        context.say("door_opened", {door});
    }
}

bool go(TurnContext& context, ExitWordId word) {
    const ExitModel* exit = world::findExit(context.model, context.state, word);
    if (exit == nullptr) {
        return context.refuse("no_door");
    }
    if (exit->to == none) {
        context.say(exit->say);
        return false;
    }
    if (!context.test(exit->when)) {
        context.say(exit->otherwise, "exit_blocked");
        return false;
    }
    const ThingId door = world::doorOf(context.model, context.state, *exit);
    if (isLocked(context, *exit, door)) {
        return false;
    }
    openTheWay(context, *exit, door);
    context.say(exit->say);
    context.arrive(exit->to);
    return true;
}

bool isTooMuchToCarry(const TurnContext& context, ThingId thing) {
    const Model& model = context.model;
    if (model.maxLoadCounter == none && model.maxLoad == world::unlimited) {
        return false;
    }
    if (world::isCarried(context.state, thing)) {
        return false; // Taking it out of a carried bag adds no weight.
    }
    const ThingModel& lifted = model.things[thing];
    const std::int64_t weight =
        lifted.weight + (lifted.holdsThings ? world::weightIn(model, context.state, world::inThing(thing)) : 0);
    const Value limit = model.maxLoadCounter == none ? model.maxLoad : context.state.get(model.maxLoadCounter);
    return world::weightIn(model, context.state, inHand) + world::weightIn(model, context.state, worn) + weight > limit;
}

bool grab(const TurnContext& context, ThingId thing) {
    if (thing == none) {
        return context.refuse("nothing_to_grab");
    }
    const ThingModel& model = context.model.things[thing];
    if (isHolding(context, thing)) {
        return context.refuse("already_holding", {thing});
    }
    if (model.fixed) {
        context.say(model.refusal, model.character ? Message("grab_character") : Message("fixed"), {thing});
        return false;
    }
    if (model.weight > context.model.maxLift) {
        context.say(model.refusal, "too_heavy", {thing});
        return false;
    }
    if (isTooMuchToCarry(context, thing)) {
        return context.refuse("load_too_heavy", {thing});
    }
    context.move(thing, inHand);
    return context.report("grabbed", {thing});
}

bool release(const TurnContext& context, ThingId thing) {
    if (!isHolding(context, thing)) {
        return context.refuse("not_holding", {thing});
    }
    const RoomId room = context.state.room();
    if (!context.model.things[thing].fixed &&
        isFull(context, world::inRoom(room), context.model.rooms[room].capacity)) {
        return context.refuse("room_full", {thing});
    }
    context.move(thing, world::inRoom(room));
    return context.report("released", {thing});
}

bool put(const TurnContext& context, ThingId thing, ThingId into) {
    const ThingModel& holder = context.model.things[into];
    if (!holder.container && !holder.supporter) {
        return context.refuse("not_a_holder", {into});
    }
    if (!isHolding(context, thing)) {
        return context.refuse("not_holding", {thing});
    }
    if (world::encloses(context.state, thing, world::inThing(into))) {
        return context.refuse("inside_itself", {thing});
    }
    if (!world::showsContents(context.model, context.state, into)) {
        return context.refuse("is_closed", {into});
    }
    if (!holder.accepts.empty() && !world::contains(holder.accepts, thing)) {
        return context.refuse("does_not_fit", {thing, into});
    }
    if (!context.model.things[thing].fixed && isFull(context, world::inThing(into), holder.capacity)) {
        return context.refuse("holder_full", {thing, into});
    }
    context.move(thing, world::inThing(into));
    return context.report(holder.container ? Message("put_in") : Message("put_on"), {thing, into});
}

bool give(const TurnContext& context, ThingId thing, ThingId to) {
    if (!context.model.things[to].character) {
        return context.refuse("not_a_character", {to});
    }
    if (!isHolding(context, thing)) {
        return context.refuse("not_holding", {thing});
    }
    context.say(context.model.things[to].unwanted, "not_wanted", {thing, to});
    return false;
}

bool open(const TurnContext& context, ThingId thing) {
    const ThingModel& model = context.model.things[thing];
    if (model.open == none) {
        return context.refuse("not_openable", {thing});
    }
    if (isSet(context, model.open)) {
        return context.refuse("already_open", {thing});
    }
    if (isSet(context, model.locked)) {
        if (!isHolding(context, model.key)) {
            return context.refuse("is_locked", {thing});
        }
        context.set(model.locked, 0);
        context.say("unlocked", {thing, model.key});
    }
    context.set(model.open, 1);
    context.say("opened", {thing});
    return show(context, &Narrator::showContents, thing);
}

bool close(const TurnContext& context, ThingId thing) {
    const ThingModel& model = context.model.things[thing];
    if (model.open == none) {
        return context.refuse("not_openable", {thing});
    }
    if (!isSet(context, model.open)) {
        return context.refuse("already_closed", {thing});
    }
    context.set(model.open, 0);
    return context.report("closed", {thing});
}

/// `tried` is the key that the player named, or `none` to use the right one if it is held.
bool turnKey(const TurnContext& context, ThingId thing, ThingId tried, bool toLock) {
    const ThingModel& model = context.model.things[thing];
    if (model.locked == none) {
        return context.refuse("no_lock", {thing});
    }
    if (isSet(context, model.locked) == toLock) {
        return context.refuse(toLock ? Message("already_locked") : Message("already_unlocked"), {thing});
    }
    if (toLock && isSet(context, model.open)) {
        return context.refuse("close_first", {thing});
    }
    if (tried != none && !isHolding(context, tried)) {
        return context.refuse("not_holding", {tried});
    }
    if (tried != none && tried != model.key) {
        return context.refuse("wrong_key", {thing, tried});
    }
    if (!isHolding(context, model.key)) {
        return context.refuse("no_key", {thing});
    }
    context.set(model.locked, toLock ? 1 : 0);
    return context.report(toLock ? Message("locked") : Message("unlocked"), {thing, model.key});
}

bool wear(const TurnContext& context, ThingId thing) {
    if (!context.model.things[thing].wearable) {
        return context.refuse("not_wearable", {thing});
    }
    if (const Place place = context.state.placeOf(thing); place != inHand) {
        return context.refuse(place == worn ? Message("already_wearing") : Message("not_holding"), {thing});
    }
    context.move(thing, worn);
    return context.report("put_on_worn", {thing});
}

bool doff(const TurnContext& context, ThingId thing) {
    if (context.state.placeOf(thing) != worn) {
        return context.refuse("not_wearing", {thing});
    }
    context.move(thing, inHand);
    return context.report("taken_off", {thing});
}

/// `talk` and `ask`. Every real reply is a rule, so the built-in verbs can only refuse.
bool address(const TurnContext& context, ThingId thing, Message reply) {
    return context.refuse(context.model.things[thing].character ? reply : Message("not_a_character"), {thing});
}

bool charge(const TurnContext& context, ThingId thing) {
    const VarId memory = context.model.things[thing].charge;
    if (memory == none) {
        return context.refuse("cannot_charge", {thing});
    }
    if (!isHolding(context, thing)) {
        return context.refuse("not_holding", {thing});
    }
    context.set(memory, static_cast<Value>(context.state.room()) + 1);
    return context.report("charged", {thing});
}

bool fire(TurnContext& context, ThingId thing) {
    const VarId memory = context.model.things[thing].charge;
    if (memory == none) {
        return context.refuse("cannot_fire", {thing});
    }
    if (!isHolding(context, thing)) {
        return context.refuse("not_holding", {thing});
    }
    const Value remembered = context.state.get(memory);
    if (remembered == 0) {
        return context.refuse("not_charged", {thing});
    }
    context.set(memory, 0);
    context.arrive(static_cast<RoomId>(remembered - 1));
    return context.report("fired", {thing});
}

} // namespace

bool performVerb(TurnContext& context, const Action& action) {
    if (action.verb >= world::builtInCount) {
        context.say(context.model.verbs[action.verb].otherwise, "nothing_happens");
        return false;
    }
    switch (static_cast<BuiltIn>(action.verb)) {
    case BuiltIn::Go:
        return go(context, action.first);
    case BuiltIn::Look:
        return show(context, &Narrator::showRoom);
    case BuiltIn::List:
        return show(context, &Narrator::showInventory);
    case BuiltIn::Wait:
        return context.report("time_passes");
    case BuiltIn::Examine:
        return show(context, &Narrator::showThing, action.first);
    case BuiltIn::Grab:
        return grab(context, action.first);
    case BuiltIn::Release:
        return release(context, action.first);
    case BuiltIn::Put:
        return put(context, action.first, action.second);
    case BuiltIn::Give:
        return give(context, action.first, action.second);
    case BuiltIn::Open:
        return open(context, action.first);
    case BuiltIn::Close:
        return close(context, action.first);
    case BuiltIn::Lock:
        return turnKey(context, action.first, action.second, true);
    case BuiltIn::Unlock:
        return turnKey(context, action.first, action.second, false);
    case BuiltIn::Wear:
        return wear(context, action.first);
    case BuiltIn::Doff:
        return doff(context, action.first);
    case BuiltIn::Talk:
        return address(context, action.first, "nothing_to_say");
    case BuiltIn::Ask:
        return address(context, action.first, "unknown_topic");
    case BuiltIn::Charge:
        return charge(context, action.first);
    case BuiltIn::Fire:
        return fire(context, action.first);
    }
    return false;
}

} // namespace zuul::detail::inline play
