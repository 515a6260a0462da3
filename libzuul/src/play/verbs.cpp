// The built-in verbs, one function each.
#include "play/stage.hpp"

#include <algorithm>

namespace zuul::detail::inline play {
namespace {

bool isHolding(const Stage& stage, ThingId thing) {
    return thing != none && isHeld(stage.state.placeOf(thing));
}

bool isSet(const Stage& stage, VarId variable) {
    return variable != none && stage.state.get(variable) != 0;
}

bool isFull(const Stage& stage, Place place, Value capacity) {
    return capacity != unlimited && countIn(stage.model, stage.state, place) >= capacity;
}

bool isLocked(const Stage& stage, const ExitModel& exit, ThingId door) {
    if (isSet(stage, exit.lock) && !isHolding(stage, exit.key)) {
        stage.say("exit_locked", {.word = stage.model.exitWords[exit.word]});
        return true;
    }
    if (door != none && isSet(stage, stage.model.things[door].locked) &&
        !isHolding(stage, stage.model.things[door].key)) {
        stage.say("is_locked", {door});
        return true;
    }
    return false;
}

void openTheWay(const Stage& stage, const ExitModel& exit, ThingId door) {
    if (isSet(stage, exit.lock)) {
        stage.set(exit.lock, 0);
        stage.say("exit_unlocked", {.thing = exit.key, .word = stage.model.exitWords[exit.word]});
    }
    if (door == none) {
        return;
    }
    const ThingModel& model = stage.model.things[door];
    if (isSet(stage, model.locked)) {
        stage.set(model.locked, 0);
        stage.say("unlocked", {door, model.key});
    }
    if (model.open != none && !isSet(stage, model.open)) {
        stage.set(model.open, 1);
        stage.say("door_opened", {door});
    }
}

bool go(Stage& stage, ExitWordId word) {
    const ExitModel* exit = findExit(stage.model, stage.state, word);
    if (exit == nullptr) {
        return stage.refuse("no_door");
    }
    if (exit->to == none) {
        stage.say(exit->say);
        return false;
    }
    if (!stage.test(exit->when)) {
        stage.say(exit->otherwise, "exit_blocked");
        return false;
    }
    const ThingId door = doorOf(stage.model, stage.state, *exit);
    if (isLocked(stage, *exit, door)) {
        return false;
    }
    openTheWay(stage, *exit, door);
    stage.say(exit->say);
    stage.arrive(exit->to);
    return true;
}

bool isTooMuchToCarry(const Stage& stage, ThingId thing) {
    const Model& model = stage.model;
    if (model.maxLoadCounter == none && model.maxLoad == unlimited) {
        return false;
    }
    if (isCarried(stage.state, thing)) {
        return false; // Out of a bag and into the hand is no more to carry.
    }
    const ThingModel& lifted = model.things[thing];
    const std::int64_t weight = lifted.weight + (lifted.holdsThings ? weightIn(model, stage.state, inThing(thing)) : 0);
    const Value limit = model.maxLoadCounter == none ? model.maxLoad : stage.state.get(model.maxLoadCounter);
    return weightIn(model, stage.state, inHand) + weightIn(model, stage.state, worn) + weight > limit;
}

bool grab(const Stage& stage, ThingId thing) {
    if (thing == none) {
        return stage.refuse("nothing_to_grab");
    }
    const ThingModel& model = stage.model.things[thing];
    if (isHolding(stage, thing)) {
        return stage.refuse("already_holding", {thing});
    }
    if (model.fixed) {
        stage.say(model.refusal, model.character ? Message("grab_character") : Message("fixed"), {thing});
        return false;
    }
    if (model.weight > stage.model.maxLift) {
        stage.say(model.refusal, "too_heavy", {thing});
        return false;
    }
    if (isTooMuchToCarry(stage, thing)) {
        return stage.refuse("load_too_heavy", {thing});
    }
    stage.move(thing, inHand);
    return stage.report("grabbed", {thing});
}

bool release(const Stage& stage, ThingId thing) {
    if (!isHolding(stage, thing)) {
        return stage.refuse("not_holding", {thing});
    }
    const RoomId room = stage.state.room();
    if (!stage.model.things[thing].fixed && isFull(stage, inRoom(room), stage.model.rooms[room].capacity)) {
        return stage.refuse("room_full", {thing});
    }
    stage.move(thing, inRoom(room));
    return stage.report("released", {thing});
}

bool put(const Stage& stage, ThingId thing, ThingId into) {
    const ThingModel& holder = stage.model.things[into];
    if (!holder.container && !holder.supporter) {
        return stage.refuse("not_a_holder", {into});
    }
    if (!isHolding(stage, thing)) {
        return stage.refuse("not_holding", {thing});
    }
    if (encloses(stage.state, thing, inThing(into))) {
        return stage.refuse("inside_itself", {thing});
    }
    if (!showsContents(stage.model, stage.state, into)) {
        return stage.refuse("is_closed", {into});
    }
    if (!holder.accepts.empty() && std::ranges::find(holder.accepts, thing) == holder.accepts.end()) {
        return stage.refuse("does_not_fit", {thing, into});
    }
    if (!stage.model.things[thing].fixed && isFull(stage, inThing(into), holder.capacity)) {
        return stage.refuse("holder_full", {thing, into});
    }
    stage.move(thing, inThing(into));
    return stage.report(holder.container ? Message("put_in") : Message("put_on"), {thing, into});
}

bool give(const Stage& stage, ThingId thing, ThingId to) {
    if (!stage.model.things[to].character) {
        return stage.refuse("not_a_character", {to});
    }
    if (!isHolding(stage, thing)) {
        return stage.refuse("not_holding", {thing});
    }
    stage.say(stage.model.things[to].unwanted, "not_wanted", {thing, to});
    return false;
}

bool open(const Stage& stage, ThingId thing) {
    const ThingModel& model = stage.model.things[thing];
    if (model.open == none) {
        return stage.refuse("not_openable", {thing});
    }
    if (isSet(stage, model.open)) {
        return stage.refuse("already_open", {thing});
    }
    if (isSet(stage, model.locked)) {
        if (!isHolding(stage, model.key)) {
            return stage.refuse("is_locked", {thing});
        }
        stage.set(model.locked, 0);
        stage.say("unlocked", {thing, model.key});
    }
    stage.set(model.open, 1);
    stage.say("opened", {thing});
    if (stage.listener != nullptr) {
        stage.listener->showContents(thing);
    }
    return true;
}

bool close(const Stage& stage, ThingId thing) {
    const ThingModel& model = stage.model.things[thing];
    if (model.open == none) {
        return stage.refuse("not_openable", {thing});
    }
    if (!isSet(stage, model.open)) {
        return stage.refuse("already_closed", {thing});
    }
    stage.set(model.open, 0);
    return stage.report("closed", {thing});
}

/// `tried` is the key that the player named, or `none` to use the right one if it is held.
bool turnKey(const Stage& stage, ThingId thing, ThingId tried, bool toLock) {
    const ThingModel& model = stage.model.things[thing];
    if (model.locked == none) {
        return stage.refuse("no_lock", {thing});
    }
    if (isSet(stage, model.locked) == toLock) {
        return stage.refuse(toLock ? Message("already_locked") : Message("already_unlocked"), {thing});
    }
    if (toLock && isSet(stage, model.open)) {
        return stage.refuse("close_first", {thing});
    }
    if (tried != none && !isHolding(stage, tried)) {
        return stage.refuse("not_holding", {tried});
    }
    if (tried != none && tried != model.key) {
        return stage.refuse("wrong_key", {thing, tried});
    }
    if (!isHolding(stage, model.key)) {
        return stage.refuse("no_key", {thing});
    }
    stage.set(model.locked, toLock ? 1 : 0);
    return stage.report(toLock ? Message("locked") : Message("unlocked"), {thing, model.key});
}

bool wear(const Stage& stage, ThingId thing) {
    if (!stage.model.things[thing].wearable) {
        return stage.refuse("not_wearable", {thing});
    }
    if (const Place place = stage.state.placeOf(thing); place != inHand) {
        return stage.refuse(place == worn ? Message("already_wearing") : Message("not_holding"), {thing});
    }
    stage.move(thing, worn);
    return stage.report("put_on_worn", {thing});
}

bool doff(const Stage& stage, ThingId thing) {
    if (stage.state.placeOf(thing) != worn) {
        return stage.refuse("not_wearing", {thing});
    }
    stage.move(thing, inHand);
    return stage.report("taken_off", {thing});
}

bool address(const Stage& stage, ThingId thing, Message reply) {
    return stage.refuse(stage.model.things[thing].character ? reply : Message("not_a_character"), {thing});
}

bool charge(const Stage& stage, ThingId thing) {
    const VarId memory = stage.model.things[thing].charge;
    if (memory == none) {
        return stage.refuse("cannot_charge", {thing});
    }
    if (!isHolding(stage, thing)) {
        return stage.refuse("not_holding", {thing});
    }
    stage.set(memory, static_cast<Value>(stage.state.room()) + 1);
    return stage.report("charged", {thing});
}

bool fire(Stage& stage, ThingId thing) {
    const VarId memory = stage.model.things[thing].charge;
    if (memory == none) {
        return stage.refuse("cannot_fire", {thing});
    }
    if (!isHolding(stage, thing)) {
        return stage.refuse("not_holding", {thing});
    }
    const Value remembered = stage.state.get(memory);
    if (remembered == 0) {
        return stage.refuse("not_charged", {thing});
    }
    stage.set(memory, 0);
    stage.arrive(static_cast<RoomId>(remembered - 1));
    return stage.report("fired", {thing});
}

template <typename... Arguments>
bool show(const Stage& stage, void (Listener::*what)(Arguments...), Arguments... arguments) {
    if (stage.listener != nullptr) {
        (stage.listener->*what)(arguments...);
    }
    return true;
}

} // namespace

bool performVerb(Stage& stage, const Action& action) {
    if (action.verb >= builtInCount) {
        stage.say(stage.model.verbs[action.verb].otherwise, "nothing_happens");
        return false;
    }
    switch (static_cast<BuiltIn>(action.verb)) {
    case BuiltIn::Go:
        return go(stage, action.first);
    case BuiltIn::Look:
        return show(stage, &Listener::showRoom);
    case BuiltIn::List:
        return show(stage, &Listener::showInventory);
    case BuiltIn::Wait:
        return stage.report("time_passes");
    case BuiltIn::Examine:
        return show(stage, &Listener::showThing, action.first);
    case BuiltIn::Grab:
        return grab(stage, action.first);
    case BuiltIn::Release:
        return release(stage, action.first);
    case BuiltIn::Put:
        return put(stage, action.first, action.second);
    case BuiltIn::Give:
        return give(stage, action.first, action.second);
    case BuiltIn::Open:
        return open(stage, action.first);
    case BuiltIn::Close:
        return close(stage, action.first);
    case BuiltIn::Lock:
        return turnKey(stage, action.first, action.second, true);
    case BuiltIn::Unlock:
        return turnKey(stage, action.first, action.second, false);
    case BuiltIn::Wear:
        return wear(stage, action.first);
    case BuiltIn::Doff:
        return doff(stage, action.first);
    case BuiltIn::Talk:
        return address(stage, action.first, "nothing_to_say");
    case BuiltIn::Ask:
        return address(stage, action.first, "unknown_topic");
    case BuiltIn::Charge:
        return charge(stage, action.first);
    case BuiltIn::Fire:
        return fire(stage, action.first);
    }
    return false;
}

} // namespace zuul::detail::inline play
