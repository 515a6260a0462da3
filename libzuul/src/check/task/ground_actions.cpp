#include "check/task/ground_actions.hpp"

#include "play/actions.hpp"

#include <numeric>
#include <set>

namespace zuul::detail::check::task {
namespace {

constexpr std::size_t maxCommands = 1'000'000;
/// Bounds the actions that are considered, including those that turn out not to be needed.
constexpr std::uint64_t maxActionsConsidered = 30'000'000;

/// Whether the built-in verb, leaving rules aside, can change the state with these objects.
bool mayChangeState(const Model& model, const Facts& facts, const Action& action) {
    if (action.verb >= world::builtInCount || action.first == none) {
        return false;
    }
    const auto thing = [&]() -> const ThingModel& { return model.things[action.first]; };
    const auto mayBe = [&](Place place) { return facts.find(locationVar(action.first), place) != none; };
    switch (static_cast<BuiltIn>(action.verb)) {
    case BuiltIn::Go:
        return true;
    case BuiltIn::Grab:
    case BuiltIn::Release:
        return mayBe(inHand);
    case BuiltIn::Put:
        return mayBe(inHand) && mayBe(inThing(action.second));
    case BuiltIn::Open:
    case BuiltIn::Close:
        return thing().open != none;
    case BuiltIn::Lock:
    case BuiltIn::Unlock:
        // Only a rule can tell `unlock door with key` from `unlock door`.
        return thing().locked != none &&
               (action.second == none || (action.second == thing().key && model.verbs[action.verb].hasRules()));
    case BuiltIn::Wear:
    case BuiltIn::Doff:
        return mayBe(worn);
    case BuiltIn::Charge:
    case BuiltIn::Fire:
        return thing().charge != none;
    case BuiltIn::Look:
    case BuiltIn::List:
    case BuiltIn::Wait:
    case BuiltIn::Examine:
    case BuiltIn::Give:
    case BuiltIn::Talk:
    case BuiltIn::Ask:
        break;
    }
    return false;
}

std::vector<RuleId> rulesMatching(const Model& model, const Action& action) {
    const world::Verb& verb = model.verbs[action.verb];
    std::vector<RuleId> rules = play::listMatching(model, verb.onRules, action);
    std::ranges::copy(play::listMatching(model, verb.afterRules, action), std::back_inserter(rules));
    return rules;
}

/// Whether the action has an object that it does not need. A verb that the world defines does only what its rules do,
/// so if the same rules match with fewer objects, the shorter command can replace this one.
bool hasNeedlessObject(const Model& model, const Action& action, const std::vector<RuleId>& rules) {
    const int objects = (action.first != none ? 1 : 0) + (action.second != none ? 1 : 0);
    const auto willDo = [&](int fewer) {
        return fewer < objects && fewer >= model.verbs[action.verb].grammar.fewest &&
               rulesMatching(model, {action.verb, fewer == 0 ? none : action.first}) == rules;
    };
    return action.verb >= world::builtInCount && (willDo(0) || willDo(1));
}

bool namesInFull(const Rule& rule, const Action& action) {
    return std::ranges::any_of(rule.patterns, [&](const Pattern& pattern) {
        return Action{pattern.verb, pattern.first, pattern.second} == action;
    });
}

bool isWorthGrounding(const Model& model, const Facts& facts, const Action& action, const std::vector<RuleId>& rules) {
    return mayChangeState(model, facts, action) || std::ranges::any_of(rules, [&](RuleId id) {
               const Rule& rule = model.rules[id];
               return !rule.effects.empty() || rule.retired != none || namesInFull(rule, action);
           });
}

std::vector<std::uint32_t> everyObject(const Model& model, Slot slot, bool optional) {
    std::vector<std::uint32_t> objects(slot == Slot::Thing      ? model.things.size()
                                       : slot == Slot::ExitWord ? model.exitWords.size()
                                       : slot == Slot::Topic    ? model.topics.size()
                                                                : 0);
    std::iota(objects.begin(), objects.end(), 0U);
    if (optional || slot != Slot::Thing) {
        objects.push_back(none);
    }
    return objects;
}

std::vector<std::uint32_t> everyFirstObject(const Model& model, VerbId verb) {
    if (verb == verbId(BuiltIn::Go) && play::goesOnlyBack(model)) {
        return {none}; // A world in which `back` can take an exit is not grounded: see Trail.
    }
    const world::Grammar& grammar = model.verbs[verb].grammar;
    return everyObject(model, grammar.first, grammar.fewest < 1 || verb == verbId(BuiltIn::Grab));
}

/// Whether this is `grab` without a noun, or `go` with a word that names no exit here. Other commands do all that these
/// do, and the parser does not always accept them, so walkthroughs avoid them.
bool isRoundabout(const Model& model, const Action& action, RoomId room) {
    if (action.verb != verbId(BuiltIn::Go) || action.first == none) {
        return action == Action{verbId(BuiltIn::Grab)};
    }
    return !std::ranges::binary_search(model.verbs[action.verb].namedExits, action.first) &&
           std::ranges::count(model.rooms[room].exits, action.first, &ExitModel::word) == 0;
}

} // namespace

std::optional<GroundActions> listGroundActions(const Model& model, const Facts& facts, bool idleMatters,
                                               Budget& budget) {
    const std::uint64_t lastWork = budget.work() + maxActionsConsidered;
    GroundActions commands;
    std::set<RuleId> ungroundedRules;
    const auto consider = [&](const Action& action) {
        budget.spend();
        const std::vector<RuleId> rules = rulesMatching(model, action);
        if (!idleMatters && !isWorthGrounding(model, facts, action, rules)) {
            ungroundedRules.insert(rules.begin(), rules.end());
        } else if (!hasNeedlessObject(model, action, rules)) {
            commands.actions.push_back(action);
        }
    };
    for (VerbId id = 0; id < model.verbs.size(); ++id) {
        const world::Grammar& grammar = model.verbs[id].grammar;
        if (!play::isPlayable(model, id)) {
            continue;
        }
        const std::vector<std::uint32_t> seconds = everyObject(model, grammar.second, grammar.fewest < 2);
        for (const std::uint32_t first : everyFirstObject(model, id)) {
            // Without rules, only `put` of a portable thing needs a second object. The rest try the last, `none`.
            const bool triesSeconds =
                idleMatters || model.verbs[id].hasRules() || (id == verbId(BuiltIn::Put) && facts.mayBeCarried(first));
            for (const std::uint32_t second :
                 std::span(seconds).last(triesSeconds ? seconds.size() : std::min<std::size_t>(seconds.size(), 1))) {
                if (first != none || second == none) {
                    consider({id, first, second});
                }
            }
            if (commands.actions.size() > maxCommands || budget.work() > lastWork) {
                return std::nullopt;
            }
        }
    }
    commands.ungroundedRules.assign(ungroundedRules.begin(), ungroundedRules.end());
    return commands;
}

CandidateActions listCandidateActions(const Task& task, const std::function<bool(const Operator&)>& wanted) {
    if (!task.exact || !task.idleIsFree) {
        return {};
    }
    CandidateActions candidates{std::vector<std::vector<Action>>(task.model->rooms.size())};
    for (const Operator& op : task.operators) {
        if (!task.isCommand(op) || !wanted(op)) {
            continue;
        }
        const Action& action = task.parts[op.part].action;
        for (const RoomId room : task.allowedBy(op, roomVar)) {
            std::vector<Action>& actions = candidates.byRoom[room];
            if ((actions.empty() || actions.back() != action) && !isRoundabout(*task.model, action, room)) {
                actions.push_back(action);
            }
        }
    }
    return candidates;
}

} // namespace zuul::detail::check::task
