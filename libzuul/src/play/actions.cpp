#include "play/actions.hpp"

namespace zuul::detail::play {

bool goesOnlyBack(const Model& model) {
    return model.verbs[verbId(BuiltIn::Go)].phrases.empty() &&
           !model.lexicon.metaPhrases[static_cast<std::size_t>(world::Meta::Back)].empty();
}

bool matches(const Model& model, const Pattern& pattern, const Action& action) {
    const world::Grammar& grammar = model.verbs[action.verb].grammar;
    const auto fits = [&](std::uint32_t wanted, std::uint32_t object, Slot slot) {
        return wanted == none || (wanted == object && (pattern.verb != none || slot == Slot::Thing));
    };
    return (pattern.verb == none || pattern.verb == action.verb) && fits(pattern.first, action.first, grammar.first) &&
           fits(pattern.second, action.second, grammar.second);
}

bool matches(const Model& model, const Rule& rule, const Action& action) {
    const auto isMatch = [&](const Pattern& pattern) { return matches(model, pattern, action); };
    return std::ranges::any_of(rule.patterns, isMatch) && std::ranges::none_of(rule.except, isMatch);
}

std::vector<RuleId> listMatching(const Model& model, const std::vector<world::IndexedRule>& index,
                                 const Action& action) {
    std::vector<RuleId> rules;
    for (const std::uint32_t first : {action.first, none}) {
        for (const world::IndexedRule& filed : std::ranges::equal_range(index, first, {}, &world::IndexedRule::first)) {
            if (matches(model, model.rules[filed.rule], action)) {
                rules.push_back(filed.rule);
            }
        }
    }
    world::sortUnique(rules);
    return rules;
}

bool needsGrabFirst(const Model& model, const State& state, const Action& action) {
    if (action.verb != verbId(BuiltIn::Put) && action.verb != verbId(BuiltIn::Wear)) {
        return false;
    }
    const ThingModel& thing = model.things[action.first];
    const bool couldWork = action.verb == verbId(BuiltIn::Wear)
                               ? thing.wearable
                               : action.first != action.second && world::showsContents(model, state, action.second);
    return couldWork && !thing.fixed && !isHeld(state.placeOf(action.first)) &&
           isPlayable(model, verbId(BuiltIn::Grab)) &&
           listMatching(model, model.verbs[action.verb].onRules, action).empty();
}

std::vector<std::string> listObjectIds(const Model& model, const Action& action) {
    std::vector<std::string> ids;
    const world::Grammar& grammar = model.verbs[action.verb].grammar;
    for (const auto& [slot, id] : {std::pair(grammar.first, action.first), std::pair(grammar.second, action.second)}) {
        if (id != none && slot == Slot::Thing) {
            ids.push_back(model.things[id].id);
        } else if (id != none) {
            ids.push_back(slot == Slot::Topic ? model.topics[id].id : model.exitWords[id]);
        }
    }
    return ids;
}

std::optional<Action> findIdleCommand(const Model& model) {
    for (const BuiltIn idle : {BuiltIn::Wait, BuiltIn::Look, BuiltIn::List}) {
        if (!model.verbs[verbId(idle)].hasRules() && isPlayable(model, verbId(idle))) {
            return Action{verbId(idle)};
        }
    }
    return std::nullopt;
}

ActionLister::ActionLister(const Model& model)
    : model_(&model), idleVerb_(findIdleCommand(model).value_or(Action{}).verb) {}

const std::vector<Action>& ActionLister::list(const State& state) {
    actions_.clear();
    if (state.hasEnded()) {
        return actions_;
    }
    world::listInReach(*model_, state, inReach_);
    for (VerbId id = 0; id < model_->verbs.size(); ++id) {
        const world::Verb& verb = model_->verbs[id];
        if (!isPlayable(*model_, id)) {
            continue;
        }
        if (id == verbId(BuiltIn::Go) && goesOnlyBack(*model_)) {
            actions_.push_back({id});
        } else if (verb.hasRules() || idleVerb_ == none) {
            listAll(state, id);
        } else if (id < world::builtInCount) {
            listPlausible(state, id);
        }
    }
    if (idleVerb_ != none) {
        actions_.push_back({idleVerb_});
    }
    return actions_;
}

void ActionLister::listPlausible(const State& state, VerbId verb) {
    const world::Grammar& grammar = model_->verbs[verb].grammar;
    if (grammar.first == Slot::ExitWord) {
        for (const ExitModel& exit : model_->rooms[state.room()].exits) {
            actions_.push_back({verb, exit.word});
        }
    } else if (grammar.first == Slot::Thing) {
        for (const ThingId thing : inReach_) {
            if (verb == verbId(BuiltIn::Put)) {
                listPuts(state, thing);
            } else if (mayChangeState({verb, thing}, state)) {
                actions_.push_back({verb, thing});
            }
        }
    }
}

void ActionLister::listPuts(const State& state, ThingId thing) {
    if (!isHeld(state.placeOf(thing))) {
        return;
    }
    for (const ThingId holder : inReach_) {
        if (holder != thing && world::showsContents(*model_, state, holder)) {
            actions_.push_back({verbId(BuiltIn::Put), thing, holder});
        }
    }
}

/// Whether the built-in behaviour might change the state. A false positive only costs time.
bool ActionLister::mayChangeState(const Action& action, const State& state) const {
    if (action.verb >= world::builtInCount || action.verb == verbId(BuiltIn::Go)) {
        return action.verb == verbId(BuiltIn::Go) && world::findExit(*model_, state, action.first) != nullptr;
    }
    if (action.first == none) {
        return false;
    }
    const ThingModel& thing = model_->things[action.first];
    const Place place = state.placeOf(action.first);
    switch (static_cast<BuiltIn>(action.verb)) {
    case BuiltIn::Grab:
        return !isHeld(place) && !thing.fixed;
    case BuiltIn::Release:
        return isHeld(place);
    case BuiltIn::Put:
        return isHeld(place) && world::showsContents(*model_, state, action.second);
    case BuiltIn::Open:
    case BuiltIn::Close:
        return thing.open != none;
    case BuiltIn::Lock:
    case BuiltIn::Unlock:
        return thing.locked != none;
    case BuiltIn::Wear:
        return thing.wearable && place == inHand;
    case BuiltIn::Doff:
        return place == worn;
    case BuiltIn::Charge:
    case BuiltIn::Fire:
        return thing.charge != none && isHeld(place);
    default:
        return false;
    }
}

bool ActionLister::meetsRule(const Action& action) const {
    const world::Verb& verb = model_->verbs[action.verb];
    const auto answers = [&](const world::IndexedRule& filed) {
        return (filed.first == none || filed.first == action.first) &&
               matches(*model_, model_->rules[filed.rule], action);
    };
    return std::ranges::any_of(verb.onRules, answers) || std::ranges::any_of(verb.afterRules, answers);
}

void ActionLister::listAll(const State& state, VerbId verb) {
    const world::Grammar& grammar = model_->verbs[verb].grammar;
    listObjects(state, verb, grammar.first, grammar.fewest < 1, firsts_);
    listObjects(state, verb, grammar.second, grammar.fewest < 2, seconds_);
    if (verb == verbId(BuiltIn::Grab) && listForBareGrab(*model_, state, inReach_).empty()) {
        firsts_.push_back(none);
    }
    for (const std::uint32_t first : firsts_) {
        for (const std::uint32_t second : seconds_) {
            const Action action{verb, first, second};
            const bool typable = (first != none || second == none) && !needsGrabFirst(*model_, state, action);
            if (typable && (idleVerb_ == none || meetsRule(action) || mayChangeState(action, state))) {
                actions_.push_back(action);
            }
        }
    }
}

void ActionLister::listObjects(const State& state, VerbId verb, Slot slot, bool optional,
                               std::vector<std::uint32_t>& objects) const {
    objects.clear();
    if (slot == Slot::Thing) {
        objects = inReach_;
    } else if (slot == Slot::Topic) {
        for (TopicId topic = 0; topic < model_->topics.size(); ++topic) {
            objects.push_back(topic);
        }
    } else if (slot == Slot::ExitWord) {
        // Any word that neither this room's exits nor a rule names behaves like `none`, so it is not listed.
        objects = model_->verbs[verb].namedExits;
        for (const ExitModel& exit : model_->rooms[state.room()].exits) {
            if (!std::ranges::binary_search(model_->verbs[verb].namedExits, exit.word)) {
                objects.push_back(exit.word);
            }
        }
    }
    if (optional || slot != Slot::Thing) {
        objects.push_back(none);
    }
}

std::vector<ThingId> listForBareGrab(const Model& model, const State& state, const std::vector<ThingId>& inReach) {
    std::vector<ThingId> liftable;
    std::vector<ThingId> listed;
    for (const ThingId id : inReach) {
        const ThingModel& thing = model.things[id];
        if (!thing.scenery && !thing.character && !world::isCarried(state, id)) {
            (thing.fixed ? listed : liftable).push_back(id);
        }
    }
    return liftable.empty() ? listed : liftable;
}

} // namespace zuul::detail::play
