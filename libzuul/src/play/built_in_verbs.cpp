// The built-in verbs, one function each: a chain of preconditions, then the change. Each returns whether it succeeded,
// and changes nothing if it did not.
#include "play/turn_context.hpp"

namespace zuul::detail::play {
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
    return thing != none && isHeld(context.state.placeOf(thing));
}

bool requireHeld(const TurnContext& context, ThingId thing) {
    return context.require(isHolding(context, thing), "not_holding", {thing});
}

bool fits(const TurnContext& context, ThingId thing, Place place, Value capacity) {
    return context.model.things[thing].fixed || capacity == unlimited ||
           world::countIn(context.model, context.state, place) < capacity;
}

/// The last link of a chain: sets a variable, says so, and succeeds.
bool change(const TurnContext& context, VarId variable, Value value, Message message, const About& about) {
    context.set(variable, value);
    context.say(message, about);
    return true;
}

/// Whether a lock, which may be `none`, is undone or the player holds its key.
bool canPass(const TurnContext& context, VarId lock, ThingId key) {
    return !context.state.isSet(lock) || isHolding(context, key);
}

void unlockOnTheWay(const TurnContext& context, ThingId thing) {
    if (const ThingModel& model = context.model.things[thing]; context.state.isSet(model.locked)) {
        change(context, model.locked, 0, "unlocked", {thing, model.key});
    }
}

void openTheWay(const TurnContext& context, const ExitModel& exit, ThingId door) {
    if (context.state.isSet(exit.lock)) {
        change(context, exit.lock, 0, "exit_unlocked", {.thing = exit.key, .word = context.model.exitWords[exit.word]});
    }
    if (door == none) {
        return;
    }
    unlockOnTheWay(context, door);
    if (const VarId open = context.model.things[door].open; open != none && !context.state.isSet(open)) {
        change(context, open, 1, "door_opened", {door});
    }
}

bool go(TurnContext& context, ExitWordId word) {
    const ExitModel* exit = world::findExit(context.model, context.state, word);
    if (!context.require(exit != nullptr, "no_door")) {
        return false;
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
    const std::vector<ThingModel>& things = context.model.things;
    if (!context.require(canPass(context, exit->lock, exit->key), "exit_locked",
                         {.word = context.model.exitWords[word]}) ||
        !context.require(door == none || canPass(context, things[door].locked, things[door].key), "is_locked",
                         {door})) {
        return false;
    }
    openTheWay(context, *exit, door);
    context.say(exit->say);
    context.arrive(exit->to);
    return true;
}

bool grab(const TurnContext& context, ThingId thing) {
    if (!context.require(thing != none, "nothing_to_grab") ||
        !context.require(!isHolding(context, thing), "already_holding", {thing})) {
        return false;
    }
    if (const ThingModel& model = context.model.things[thing]; model.fixed || model.weight > context.model.maxLift) {
        const Message immovable = model.character ? Message("grab_character") : Message("fixed");
        context.say(model.refusal, model.fixed ? immovable : Message("too_heavy"), {thing});
        return false;
    }
    return context.require(!isTooMuchToCarry(context, thing), "load_too_heavy", {thing}) &&
           change(context, locationVar(thing), inHand, "grabbed", {thing});
}

bool release(const TurnContext& context, ThingId thing) {
    if (!requireHeld(context, thing)) {
        return false;
    }
    const RoomId room = context.state.room();
    const Place floor = inRoom(room);
    return context.require(fits(context, thing, floor, context.model.rooms[room].capacity), "room_full", {thing}) &&
           change(context, locationVar(thing), floor, "released", {thing});
}

bool put(const TurnContext& context, ThingId thing, ThingId into) {
    const ThingModel& holder = context.model.things[into];
    const Place place = inThing(into);
    const About both{thing, into};
    return context.require(holder.container || holder.supporter, "not_a_holder", {into}) &&
           requireHeld(context, thing) &&
           context.require(!world::encloses(context.state, thing, place), "inside_itself", {thing}) &&
           context.require(world::showsContents(context.model, context.state, into), "is_closed", {into}) &&
           context.require(holder.accepts.empty() || world::contains(holder.accepts, thing), "does_not_fit", both) &&
           context.require(fits(context, thing, place, holder.capacity), "holder_full", both) &&
           change(context, locationVar(thing), place, holder.container ? Message("put_in") : Message("put_on"), both);
}

/// Every gift that is accepted is a rule, so the built-in verb can only refuse.
bool give(const TurnContext& context, ThingId thing, ThingId to) {
    if (context.require(context.model.things[to].character, "not_a_character", {to}) && requireHeld(context, thing)) {
        context.say(context.model.things[to].unwanted, "not_wanted", {thing, to});
    }
    return false;
}

bool open(const TurnContext& context, ThingId thing) {
    const ThingModel& model = context.model.things[thing];
    if (!context.require(model.open != none, "not_openable", {thing}) ||
        !context.require(!context.state.isSet(model.open), "already_open", {thing}) ||
        !context.require(canPass(context, model.locked, model.key), "is_locked", {thing})) {
        return false;
    }
    unlockOnTheWay(context, thing);
    return change(context, model.open, 1, "opened", {thing}) && show(context, &Narrator::showContents, thing);
}

bool close(const TurnContext& context, ThingId thing) {
    const VarId open = context.model.things[thing].open;
    return context.require(open != none, "not_openable", {thing}) &&
           context.require(context.state.isSet(open), "already_closed", {thing}) &&
           change(context, open, 0, "closed", {thing});
}

/// `tried` is the key that the player named, or `none` to use the right one if it is held.
bool turnKey(const TurnContext& context, ThingId thing, ThingId tried, bool toLock) {
    const ThingModel& model = context.model.things[thing];
    const Message already = toLock ? Message("already_locked") : Message("already_unlocked");
    const Message done = toLock ? Message("locked") : Message("unlocked");
    return context.require(model.locked != none, "no_lock", {thing}) &&
           context.require(context.state.isSet(model.locked) != toLock, already, {thing}) &&
           context.require(!toLock || !context.state.isSet(model.open), "close_first", {thing}) &&
           (tried == none || requireHeld(context, tried)) &&
           context.require(tried == none || tried == model.key, "wrong_key", {thing, tried}) &&
           context.require(isHolding(context, model.key), "no_key", {thing}) &&
           change(context, model.locked, toLock ? 1 : 0, done, {thing, model.key});
}

bool wear(const TurnContext& context, ThingId thing) {
    return context.require(context.model.things[thing].wearable, "not_wearable", {thing}) &&
           context.require(context.state.placeOf(thing) != worn, "already_wearing", {thing}) &&
           requireHeld(context, thing) && change(context, locationVar(thing), worn, "put_on_worn", {thing});
}

bool doff(const TurnContext& context, ThingId thing) {
    return context.require(context.state.placeOf(thing) == worn, "not_wearing", {thing}) &&
           change(context, locationVar(thing), inHand, "taken_off", {thing});
}

/// `talk` and `ask`. Every real reply is a rule, so these too can only refuse.
bool address(const TurnContext& context, ThingId thing, Message reply) {
    context.say(context.model.things[thing].character ? reply : Message("not_a_character"), {thing});
    return false;
}

bool charge(const TurnContext& context, ThingId thing) {
    const VarId memory = context.model.things[thing].charge;
    return context.require(memory != none, "cannot_charge", {thing}) && requireHeld(context, thing) &&
           change(context, memory, world::bookmarkOf(context.state.room()), "charged", {thing});
}

bool fire(TurnContext& context, ThingId thing) {
    const VarId memory = context.model.things[thing].charge;
    if (!context.require(memory != none, "cannot_fire", {thing}) || !requireHeld(context, thing) ||
        !context.require(context.state.isSet(memory), "not_charged", {thing})) {
        return false;
    }
    const auto room = world::bookmarkedRoom(context.state.get(memory));
    context.set(memory, 0);
    context.arrive(room);
    context.say("fired", {thing});
    return true;
}

/// The reply of a world's own verb when no rule answers.
bool answerByDefault(const TurnContext& context, const Action& action) {
    const world::Verb& verb = context.model.verbs[action.verb];
    if (context.narrator != nullptr && context.narrator->isAnswered()) {
        return false;
    }
    if (verb.stock == none || (action.first == none && world::stockVerbs[verb.stock].needsThing())) {
        context.say(verb.otherwise, "nothing_happens");
    } else {
        const bool isCharacter = action.first != none && context.model.things[action.first].character;
        context.say(world::stockVerbs[verb.stock].replyFor(isCharacter), {action.first, action.second});
    }
    return false;
}

} // namespace

bool isTooMuchToCarry(const TurnContext& context, ThingId thing) {
    const Model& model = context.model;
    if (!model.limitsLoad()) {
        return false;
    }
    if (world::isCarried(context.state, thing)) {
        return false; // Taking it out of a carried bag adds no weight.
    }
    const ThingModel& lifted = model.things[thing];
    const std::int64_t weight =
        lifted.weight + (lifted.holdsThings ? world::weightIn(model, context.state, inThing(thing)) : 0);
    const Value limit = model.maxLoadCounter == none ? model.maxLoad : context.state.get(model.maxLoadCounter);
    return world::weightIn(model, context.state, inHand) + world::weightIn(model, context.state, worn) + weight > limit;
}

bool performVerb(TurnContext& context, const Action& action) {
    if (action.verb >= world::builtInCount) {
        return answerByDefault(context, action);
    }
    switch (static_cast<BuiltIn>(action.verb)) {
    case BuiltIn::Go:
        return go(context, action.first);
    case BuiltIn::Look:
        return show(context, &Narrator::showRoom);
    case BuiltIn::List:
        return show(context, &Narrator::showInventory);
    case BuiltIn::Wait:
        context.say("time_passes");
        return true;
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

} // namespace zuul::detail::play
