#include "play/step.hpp"

#include "play/actions.hpp"
#include "play/turn_context.hpp"

#include <dice/die.hpp>

#include <functional>
#include <utility>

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

void apply(TurnContext& context, const Effect& effect) {
    switch (effect.kind) {
    case Effect::Kind::Set:
        context.set(effect.subject, effect.value);
        break;
    case Effect::Kind::Add: {
        const Variable& counter = context.model.variables[effect.subject];
        const std::int64_t sum = std::int64_t{context.state.get(effect.subject)} + effect.value;
        context.set(effect.subject, static_cast<Value>(std::clamp<std::int64_t>(sum, counter.min, counter.max)));
        break;
    }
    case Effect::Kind::Move:
        moveThing(context, effect, choose(context, effect.places));
        break;
    case Effect::Kind::MoveHere:
        moveThing(context, effect, inRoom(context.state.room()));
        break;
    case Effect::Kind::Go:
        context.arrive(roomAt(choose(context, effect.places)));
        break;
    }
}

bool fireIfDue(TurnContext& context, RuleId id) {
    const Rule& rule = context.model.rules[id];
    if ((rule.retired != none && context.state.get(rule.retired) != 0) || !context.test(rule.when)) {
        return false;
    }
    context.turn.fired.push_back(id);
    const bool scores = rule.scored != none && context.state.values()[rule.scored] == 0;
    for (const VarId mark : {rule.retired, rule.scored}) {
        if (mark != none) {
            context.set(mark, 1);
        }
    }
    for (const Effect& effect : rule.effects) {
        apply(context, effect);
    }
    context.say(rule.say);
    if (scores && context.narrator != nullptr) {
        const std::string points = std::to_string(std::abs(rule.score));
        context.say(rule.score > 0 ? Message("score_up") : Message("score_down"), {.word = points});
    }
    return true;
}

/// Visits each rule of the sorted lists once, in order, until `visit` returns true. Returns whether it did.
template <typename Item, std::size_t Count, typename IdOf, typename Visit>
bool anyInOrder(std::array<std::span<const Item>, Count> lists, IdOf idOf, Visit visit) {
    const auto headOf = [&](std::span<const Item> list) {
        return list.empty() ? none : std::invoke(idOf, list.front());
    };
    for (RuleId last = none;;) {
        std::span<const Item>& next = *std::ranges::min_element(lists, {}, headOf);
        if (next.empty()) {
            return false;
        }
        const RuleId id = headOf(next);
        next = next.subspan(1);
        if (id != std::exchange(last, id) && visit(id)) {
            return true;
        }
    }
}

/// Visits the rules that match the action, in file order, until `visit` returns true. The candidates are four ranges of
/// the verb's index: for this first object or for any, each for this room or for any.
template <typename Visit>
bool anyMatching(const TurnContext& context, const std::vector<world::IndexedRule>& rules, const Action& action,
                 Visit visit) {
    if (rules.empty()) {
        return false;
    }
    using Filed = std::span<const world::IndexedRule>;
    const Filed named = std::ranges::equal_range(rules, action.first, {}, &world::IndexedRule::first);
    const Filed general = std::ranges::equal_range(rules, none, {}, &world::IndexedRule::first);
    const auto anywhere = [](Filed filed) {
        return Filed(std::ranges::equal_range(filed, none, {}, &world::IndexedRule::room));
    };
    const auto here = [&](Filed filed) {
        const bool asksForRooms = !filed.empty() && filed.front().room != none;
        return asksForRooms
                   ? Filed(std::ranges::equal_range(filed, context.state.room(), {}, &world::IndexedRule::room))
                   : Filed();
    };
    return anyInOrder(std::array{here(named), anywhere(named), here(general), anywhere(general)},
                      &world::IndexedRule::rule,
                      [&](RuleId id) { return matches(context.model, context.model.rules[id], action) && visit(id); });
}

bool act(TurnContext& context, const Action& action) {
    const world::Verb& verb = context.model.verbs[action.verb];
    context.turn.byBuiltIn =
        !anyMatching(context, verb.onRules, action, [&](RuleId id) { return fireIfDue(context, id); });
    if (!(context.turn.byBuiltIn ? performVerb(context, action)
                                 : context.model.rules[context.turn.fired.back()].succeeds)) {
        return false;
    }
    anyMatching(context, verb.afterRules, action, [&](RuleId id) {
        fireIfDue(context, id);
        return false;
    });
    return true;
}

void showRoom(TurnContext& context) {
    if (context.narrator != nullptr) {
        context.narrator->showRoom();
        context.seemsDark = world::isDark(context.model, context.state);
    }
}

/// Shows the room again if it has become dark or light.
void noticeLight(TurnContext& context) {
    if (context.narrator != nullptr && context.seemsDark != world::isDark(context.model, context.state)) {
        showRoom(context);
    }
}

/// Runs Enter rules until the player stays in one room. Returns false if the turn must be abandoned.
bool settleArrivals(TurnContext& context, Arrival& arrival) {
    while (context.arrived) {
        if (++arrival.number > maxArrivalsPerTurn ||
            (arrival.number > 1 && context.turn.goesOn && !context.turn.goesOn(arrival))) {
            return false;
        }
        context.arrived = false;
        showRoom(context);
        anyInOrder(std::array{std::span(context.model.rooms[context.state.room()].enterRules),
                              std::span(context.model.enterAnyRules)},
                   std::identity(), [&](RuleId id) { return fireIfDue(context, id) && context.arrived; });
    }
    return true;
}

bool runWorldRules(TurnContext& context) {
    Arrival arrival;
    if (!settleArrivals(context, arrival)) {
        return false;
    }
    noticeLight(context);
    for (const RuleId id : context.model.everyTurnRules) {
        fireIfDue(context, id);
    }
    arrival.isAfterTicks = true;
    return settleArrivals(context, arrival);
}

void checkEndings(const TurnContext& context) {
    Value number = 0;
    for (const Ending& ending : context.model.endings) {
        ++number;
        if (context.test(ending.when)) {
            context.set(endingVar, number);
            context.say(ending.say, ending.win ? Message("won") : Message("lost"));
            return;
        }
    }
}

bool isPossible(const Model& model, const State& state, const Action& action) {
    const world::Grammar& grammar = model.verbs[action.verb].grammar;
    const auto isFilled = [&](Slot slot, std::uint32_t object, bool needed) {
        return slot != Slot::Thing || (object == none ? !needed : world::isInReach(model, state, object));
    };
    const bool bareGrab = action.verb == verbId(BuiltIn::Grab); // With nothing to grab, it still takes a turn.
    return !state.hasEnded() && isPlayable(model, action.verb) &&
           isFilled(grammar.first, action.first, grammar.fewest >= 1 && !bareGrab) &&
           isFilled(grammar.second, action.second, grammar.fewest >= 2);
}

} // namespace

void step(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
          Narrator* narrator) {
    turn.outcome = Turn::Outcome::Impossible;
    turn.byBuiltIn = false;
    turn.changes.clear();
    turn.fired.clear();
    if (!isPossible(model, state, action)) {
        return;
    }
    TurnContext context{model, state, chance, turn, narrator, narrator != nullptr && world::isDark(model, state)};
    turn.outcome = act(context, action) ? Turn::Outcome::Succeeded : Turn::Outcome::Refused;
    if (runWorldRules(context)) {
        noticeLight(context);
        checkEndings(context);
    } else {
        state.takeBack(turn.changes);
        turn.changes.clear();
        turn.outcome = Turn::Outcome::Runaway;
    }
}

bool DiceChance::passes(RollId roll) {
    const world::RollTest& test = model_->rolls[roll];
    return world::compare(test.dice.rollTotal(*rng_), test.comparison, test.target);
}

std::size_t DiceChance::pick(std::size_t count) {
    return static_cast<std::size_t>(dice::Die(static_cast<int>(count)).roll(*rng_) - 1);
}

} // namespace zuul::detail::play
