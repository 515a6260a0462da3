#include "play/step.hpp"

#include "play/actions.hpp"
#include "play/turn_context.hpp"

#include <dice/die.hpp>

#include <functional>
#include <utility>

namespace zuul::detail::play {
namespace {

bool fireIfDue(TurnContext& context, RuleId id) {
    const Rule& rule = context.model.rules[id];
    if (context.state.isSet(rule.retired) || !context.test(rule.when)) {
        return false;
    }
    context.turn.fired.push_back(id);
    const bool scores = rule.scored != none && context.state.values()[rule.scored] == 0;
    for (const VarId mark : {rule.retired, rule.scored}) {
        if (mark != none) {
            context.set(mark, 1);
        }
    }
    applyEffects(context, rule.effects);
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

/// Shows the room again if it has become dark or light.
void noticeLight(TurnContext& context) {
    if (context.narrator != nullptr && context.seemsDark != world::isDark(context.model, context.state)) {
        context.showRoom();
    }
}

/// Runs Enter rules until the player stays in one room. Returns false if the turn must be abandoned.
bool settleArrivals(TurnContext& context, Arrival& arrival) {
    while (context.arrived) {
        ++arrival.number;
        if (arrival.number > maxArrivalsPerTurn ||
            (arrival.number > 1 && context.turn.goesOn && !context.turn.goesOn(arrival))) {
            return false;
        }
        context.arrived = false;
        context.showRoom();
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

void resetTurn(Turn& turn, Turn::Outcome outcome) {
    turn.outcome = outcome;
    turn.byBuiltIn = false;
    turn.changes.clear();
    turn.fired.clear();
}

void abandonTurn(State& state, Turn& turn) {
    state.takeBack(turn.changes);
    turn.changes.clear();
    turn.outcome = Turn::Outcome::Runaway;
}

} // namespace

void begin(const Model& model, State& state, world::Chance& chance, Turn& turn, Narrator* narrator) {
    resetTurn(turn, Turn::Outcome::Succeeded);
    TurnContext context{
        .model = model, .state = state, .chance = chance, .turn = turn, .narrator = narrator, .showsRooms = false};
    for (const RuleId id : model.startRules) {
        fireIfDue(context, id);
    }
    if (Arrival arrival; !settleArrivals(context, arrival)) {
        abandonTurn(state, turn);
    } else if (model.fate != none && state.get(model.fate) != 0) {
        checkEndings(context);
    }
}

void step(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
          Narrator* narrator) {
    resetTurn(turn, Turn::Outcome::Impossible);
    if (!isPossible(model, state, action)) {
        return;
    }
    TurnContext context{model, state, chance, turn, narrator, narrator != nullptr && world::isDark(model, state)};
    turn.outcome = act(context, action) ? Turn::Outcome::Succeeded : Turn::Outcome::Refused;
    if (runWorldRules(context)) {
        noticeLight(context);
        checkEndings(context);
    } else {
        abandonTurn(state, turn);
    }
}

void attempt(const Model& model, State& state, const Action& action, world::Chance& chance, Turn& turn,
             Narrator* narrator) {
    resetTurn(turn, Turn::Outcome::Impossible);
    if (isPossible(model, state, action)) {
        TurnContext context{model, state, chance, turn, narrator};
        turn.outcome = act(context, action) ? Turn::Outcome::Succeeded : Turn::Outcome::Refused;
    }
}

bool DiceChance::passes(RollId roll) {
    const world::RollTest& test = model_->rolls[roll];
    return world::compare(total(roll), test.comparison, test.target.value_or(0));
}

std::int64_t DiceChance::total(RollId roll) {
    return model_->rolls[roll].dice.rollTotal(*rng_);
}

std::size_t DiceChance::pick(std::size_t count) {
    return static_cast<std::size_t>(dice::Die(static_cast<int>(count)).roll(*rng_) - 1);
}

} // namespace zuul::detail::play
