#include "play/step.hpp"

#include "play/actions.hpp"
#include "play/stage.hpp"

#include <dice/die.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace zuul::detail::inline play {
namespace {

Place choose(const Stage& stage, const std::vector<Place>& places) {
    return places[places.size() == 1 ? 0 : stage.chance.pick(places.size())];
}

void moveThing(const Stage& stage, const Effect& effect, Place to) {
    const ThingId thing = effect.subject;
    if (encloses(stage.state, thing, to)) {
        return;
    }
    const bool announced = effect.announced && stage.listener != nullptr;
    const bool wasSeen = announced && isInReach(stage.model, stage.state, thing);
    stage.move(thing, to);
    if (announced && wasSeen != isInReach(stage.model, stage.state, thing)) {
        const ThingModel& mover = stage.model.things[thing];
        wasSeen ? stage.say(mover.leaves, "leaves", {thing}) : stage.say(mover.arrives, "arrives", {thing});
    }
}

void apply(Stage& stage, const Effect& effect) {
    switch (effect.kind) {
    case Effect::Kind::Set:
        stage.set(effect.subject, effect.value);
        break;
    case Effect::Kind::Add: {
        const Variable& counter = stage.model.variables[effect.subject];
        const std::int64_t sum = std::int64_t{stage.state.get(effect.subject)} + effect.value;
        stage.set(effect.subject, static_cast<Value>(std::clamp<std::int64_t>(sum, counter.min, counter.max)));
        break;
    }
    case Effect::Kind::Move:
        moveThing(stage, effect, choose(stage, effect.places));
        break;
    case Effect::Kind::MoveHere:
        moveThing(stage, effect, inRoom(stage.state.room()));
        break;
    case Effect::Kind::Go:
        stage.arrive(roomAt(choose(stage, effect.places)));
        break;
    }
}

bool fireIfDue(Stage& stage, RuleId id) {
    const Rule& rule = stage.model.rules[id];
    if ((rule.retired != none && stage.state.get(rule.retired) != 0) || !stage.test(rule.when)) {
        return false;
    }
    stage.turn.fired.push_back(id);
    const bool scores = rule.scored != none && stage.state.values()[rule.scored] == 0;
    for (const VarId mark : {rule.retired, rule.scored}) {
        if (mark != none) {
            stage.set(mark, 1);
        }
    }
    for (const Effect& effect : rule.effects) {
        apply(stage, effect);
    }
    stage.say(rule.say);
    if (scores && stage.listener != nullptr) {
        const std::string points = std::to_string(std::abs(rule.score));
        stage.say(rule.score > 0 ? Message("score_up") : Message("score_down"), {.word = points});
    }
    return true;
}

/// Visits sorted lists as one, each rule once, until `visit` returns true.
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

template <typename Visit>
bool anyMatching(const Stage& stage, const std::vector<FiledRule>& rules, const Action& action, Visit visit) {
    if (rules.empty()) {
        return false;
    }
    using Filed = std::span<const FiledRule>;
    const Filed named = std::ranges::equal_range(rules, action.first, {}, &FiledRule::first);
    const Filed general = std::ranges::equal_range(rules, none, {}, &FiledRule::first);
    const auto anywhere = [](Filed filed) {
        return Filed(std::ranges::equal_range(filed, none, {}, &FiledRule::room));
    };
    const auto here = [&](Filed filed) {
        const bool asksForRooms = !filed.empty() && filed.front().room != none;
        return asksForRooms ? Filed(std::ranges::equal_range(filed, stage.state.room(), {}, &FiledRule::room))
                            : Filed();
    };
    return anyInOrder(std::array{here(named), anywhere(named), here(general), anywhere(general)}, &FiledRule::rule,
                      [&](RuleId id) { return matches(stage.model, stage.model.rules[id], action) && visit(id); });
}

bool act(Stage& stage, const Action& action) {
    const Verb& verb = stage.model.verbs[action.verb];
    stage.turn.byBuiltIn = !anyMatching(stage, verb.onRules, action, [&](RuleId id) { return fireIfDue(stage, id); });
    if (!(stage.turn.byBuiltIn ? performVerb(stage, action) : stage.model.rules[stage.turn.fired.back()].succeeds)) {
        return false;
    }
    anyMatching(stage, verb.afterRules, action, [&](RuleId id) {
        fireIfDue(stage, id);
        return false;
    });
    return true;
}

void showRoom(Stage& stage) {
    if (stage.listener != nullptr) {
        stage.listener->showRoom();
        stage.seemsDark = isDark(stage.model, stage.state);
    }
}

void noticeLight(Stage& stage) {
    if (stage.listener != nullptr && stage.seemsDark != isDark(stage.model, stage.state)) {
        showRoom(stage);
    }
}

/// False if the rules never let the player come to rest.
bool settleArrivals(Stage& stage, int& arrivals) {
    while (stage.arrived) {
        if (++arrivals > maxArrivalsPerTurn) {
            return false;
        }
        stage.arrived = false;
        showRoom(stage);
        anyInOrder(std::array{std::span(stage.model.rooms[stage.state.room()].enterRules),
                              std::span(stage.model.enterAnyRules)},
                   std::identity(), [&](RuleId id) { return fireIfDue(stage, id) && stage.arrived; });
    }
    return true;
}

bool letTheWorldAnswer(Stage& stage) {
    int arrivals = 0;
    if (!settleArrivals(stage, arrivals)) {
        return false;
    }
    noticeLight(stage);
    for (const RuleId id : stage.model.everyTurnRules) {
        fireIfDue(stage, id);
    }
    return settleArrivals(stage, arrivals);
}

void checkEndings(const Stage& stage) {
    Value number = 0;
    for (const Ending& ending : stage.model.endings) {
        ++number;
        if (stage.test(ending.when)) {
            stage.set(endingVar, number);
            stage.say(ending.say, ending.win ? Message("won") : Message("lost"));
            return;
        }
    }
}

bool isPossible(const Model& model, const State& state, const Action& action) {
    const Grammar& grammar = model.verbs[action.verb].grammar;
    const auto isFilled = [&](Slot slot, std::uint32_t object, bool needed) {
        return slot != Slot::Thing || (object == none ? !needed : isInReach(model, state, object));
    };
    const bool bareGrab = action.verb == verbId(BuiltIn::Grab); // With nothing to grab, it is a refusal.
    return !state.hasEnded() && isFilled(grammar.first, action.first, grammar.fewest >= 1 && !bareGrab) &&
           isFilled(grammar.second, action.second, grammar.fewest >= 2);
}

} // namespace

void step(const Model& model, State& state, const Action& action, Chance& chance, Turn& turn, Listener* listener) {
    turn.outcome = Turn::Outcome::Impossible;
    turn.byBuiltIn = false;
    turn.changes.clear();
    turn.fired.clear();
    if (!isPossible(model, state, action)) {
        return;
    }
    Stage stage{model, state, chance, turn, listener, listener != nullptr && isDark(model, state)};
    turn.outcome = act(stage, action) ? Turn::Outcome::Succeeded : Turn::Outcome::Refused;
    if (letTheWorldAnswer(stage)) {
        noticeLight(stage);
        checkEndings(stage);
    } else {
        state.takeBack(turn.changes);
        turn.changes.clear();
        turn.outcome = Turn::Outcome::Runaway;
    }
}

bool DiceChance::passes(RollId roll) {
    const RollTest& test = model_->rolls[roll];
    return compare(test.dice.rollTotal(*rng_), test.comparison, test.target);
}

std::size_t DiceChance::pick(std::size_t count) {
    return static_cast<std::size_t>(dice::Die(static_cast<int>(count)).roll(*rng_) - 1);
}

} // namespace zuul::detail::inline play
