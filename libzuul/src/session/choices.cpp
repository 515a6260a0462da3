#include "session/choices.hpp"

#include "play/actions.hpp"
#include "play/narrator.hpp"

#include <set>

namespace zuul::detail::session {
namespace {

/// Whether the condition can come out as `wanted`, if each roll in it may go either way.
bool mayBe(bool wanted, const Model& model, const State& state, const Condition& condition) {
    const auto partMay = [&](const Condition& part) { return mayBe(wanted, model, state, part); };
    if (condition.kind == Condition::Kind::Not) {
        return mayBe(!wanted, model, state, condition.parts.front());
    }
    if (condition.kind == Condition::Kind::And || condition.kind == Condition::Kind::Or) {
        return (condition.kind == Condition::Kind::And) == wanted ? std::ranges::all_of(condition.parts, partMay)
                                                                  : std::ranges::any_of(condition.parts, partMay);
    }
    return world::hasRoll(model, condition) || world::holds(model, state, condition) == wanted;
}

class ChoiceLister {
public:
    ChoiceLister(const parse::Scope& scope, std::vector<Action>& actions)
        : scope_(scope), model_(scope.model), state_(scope.state), actions_(actions) {}

    void addAll() {
        for (const ExitModel& exit : model_.rooms[state_.room()].exits) {
            offer(play::isListed(model_, state_, exit) && !play::goesOnlyBack(model_), BuiltIn::Go, exit.word);
        }
        offer(play::goesOnlyBack(model_), BuiltIn::Go);
        for (const BuiltIn verb : {BuiltIn::Look, BuiltIn::List, BuiltIn::Wait}) {
            offer(true, verb);
        }
        for (const ThingId thing : scope_.inReach) {
            addBuiltIns(thing);
        }
        noteWordsInSight();
        for (const Rule& rule : model_.rules) {
            if (rule.trigger == Trigger::On && !state_.isSet(rule.retired) && mayBe(true, model_, state_, rule.when)) {
                addAnswered(rule);
            }
        }
    }

private:
    void offer(bool suits, BuiltIn verb, std::uint32_t first = none, std::uint32_t second = none) {
        if (suits && play::isPlayable(model_, verbId(verb))) {
            actions_.push_back({verbId(verb), first, second});
        }
    }

    void addBuiltIns(ThingId id) {
        const ThingModel& thing = model_.things[id];
        const Place place = state_.placeOf(id);
        offer(true, BuiltIn::Examine, id);
        offer(!isHeld(place) && !thing.fixed, BuiltIn::Grab, id);
        offer(isHeld(place), BuiltIn::Release, id);
        offer(thing.open != none, state_.isSet(thing.open) ? BuiltIn::Close : BuiltIn::Open, id);
        offer(thing.key != none && !state_.isSet(thing.open),
              state_.isSet(thing.locked) ? BuiltIn::Unlock : BuiltIn::Lock, id);
        offer(thing.wearable && isHeld(place), place == worn ? BuiltIn::Doff : BuiltIn::Wear, id);
        offer(thing.character, BuiltIn::Talk, id);
        offer(thing.charge != none && isHeld(place), BuiltIn::Charge, id);
        offer(state_.isSet(thing.charge) && isHeld(place), BuiltIn::Fire, id);
        if (world::showsContents(model_, state_, id)) {
            for (const ThingId held : state_.contents(inHand)) {
                offer(!world::encloses(state_, held, inThing(id)), BuiltIn::Put, held, id);
            }
        }
    }

    void noteWordsInSight() {
        if (!model_.lexicon.isTwoWord()) {
            return;
        }
        Words words = parse::knownThingWords(scope_);
        std::ranges::move(world::splitWords(scope_.prose().roomText()), std::back_inserter(words));
        for (const std::string& word : words) {
            nounsInSight_.insert(model_.lexicon.lookUp(model_.lexicon.nounsByStem, world::keyOf(word)));
        }
    }

    /// What may stand in a slot of a pattern. A wildcard gives no object if the verb can do without one.
    [[nodiscard]] std::vector<std::uint32_t> fill(Slot slot, std::uint32_t named, bool isNeeded) const {
        if (named == none && (!isNeeded || slot == Slot::Empty)) {
            return {none};
        }
        if (named == none) {
            return slot == Slot::Thing ? scope_.inReach : std::vector<std::uint32_t>();
        }
        const bool isKnown = slot == Slot::Thing ? world::isInReach(model_, state_, named)
                                                 : !model_.lexicon.isTwoWord() || nounsInSight_.contains(named);
        return isKnown ? std::vector{named} : std::vector<std::uint32_t>();
    }

    void addAnswered(const Rule& rule) {
        for (const Pattern& pattern : rule.patterns) {
            if (pattern.verb == none || pattern.verb == verbId(BuiltIn::Go) || model_.verbs[pattern.verb].secret ||
                !play::isPlayable(model_, pattern.verb) ||
                (pattern.verb < world::builtInCount && pattern.first == none && pattern.second == none)) {
                continue;
            }
            const world::Grammar& grammar = model_.verbs[pattern.verb].grammar;
            const bool handsOver = pattern.verb == verbId(BuiltIn::Give) || pattern.verb == verbId(BuiltIn::Put);
            for (const auto first : fill(grammar.first, pattern.first, grammar.fewest > 0 || pattern.second != none)) {
                for (const auto second : fill(grammar.second, pattern.second, grammar.fewest > 1)) {
                    const Action action{pattern.verb, first, second};
                    const bool isTwice = grammar.second == Slot::Thing && first == second && first != none;
                    if (!isTwice && play::matches(model_, rule, action) &&
                        (!handsOver || pattern.first != none || isHeld(state_.placeOf(first)))) {
                        actions_.push_back(action);
                    }
                }
            }
        }
    }

    const parse::Scope& scope_;
    const Model& model_;
    const State& state_;
    std::vector<Action>& actions_;
    std::set<TopicId> nounsInSight_;
};

} // namespace

std::vector<Action> listChoices(const parse::Scope& scope, std::vector<Action> more) {
    if (scope.state.hasEnded()) {
        return {};
    }
    ChoiceLister(scope, more).addAll();
    world::sortUnique(more);
    return more;
}

} // namespace zuul::detail::session
