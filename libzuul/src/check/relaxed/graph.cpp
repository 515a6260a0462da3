// Puts every command, rule and ending of a world into its Graph. Nothing that can change the state may be left out, but
// any precondition may be.
#include "check/relaxed/built_in_verbs.hpp"
#include "check/relaxed/hazards.hpp"
#include "play/actions.hpp"

#include <numeric>

namespace zuul::detail::check::relaxed {
namespace {

/// A command's rule needs the rules before it to fail. Only this many of them are heeded, to keep the graph linear.
constexpr std::size_t maxEarlierRules = 16;
/// Likewise for the parts of its own `when` that they are compared with.
constexpr std::size_t maxGivens = 16;
/// Knowing where things can lie tells where rules fire, which tells more about where things can lie.
constexpr int maxPasses = 3;
/// Most commands add no node, so the time is bounded apart from the size.
constexpr std::size_t maxCommandsConsidered = 10 * maxRelaxedSize;

bool isWrite(const Effect& effect) {
    return effect.kind < Effect::Kind::Say;
}

/// What the rule does to the player's hands.
Handling handlingOf(const Model& model, const Rule& rule) {
    for (const Effect& effect : rule.effects) {
        if (world::movesThing(effect) && effect.places == std::vector{inHand}) {
            return {Handling::Kind::Takes, effect.subject};
        }
        if (effect.kind == Effect::Kind::MoveHere && std::ranges::count_if(rule.effects, isWrite) == 1 &&
            std::ranges::any_of(listConjuncts(rule.when),
                                [&](const Condition* part) { return thingHeldBy(model, *part) == effect.subject; })) {
            return {Handling::Kind::OnlyDrops, effect.subject};
        }
    }
    return {};
}

class Relaxer {
public:
    Relaxer(const Model& model, Scope scope, Builder& builder, Budget& budget)
        : model_(model), scope_(scope), builder_(builder), graph_(builder.graph()), budget_(budget),
          hazards_(model, builder), firings_(model.rules.size()), exits_(model.exitWords.size()) {}

    /// Returns false if the world is too large.
    bool run() {
        for (RoomId room = 0; room < model_.rooms.size(); ++room) {
            for (const ExitModel& exit : model_.rooms[room].exits) {
                exits_[exit.word].emplace_back(room, &exit);
            }
        }
        addIdleCommand();
        for (VerbId verb = 0; verb < model_.verbs.size(); ++verb) {
            if (play::isPlayable(model_, verb) && !addVerb(verb)) {
                return false;
            }
        }
        for (RuleId id = 0; id < model_.rules.size(); ++id) {
            addWorldRule(id);
        }
        addEndings();
        if (scope_ == Scope::Everything) {
            for (ThingId thing = 0; thing < model_.things.size(); ++thing) {
                graph_.held.push_back(builder_.held(thing));
            }
            for (const std::vector<NodeId>& firings : firings_) {
                graph_.rules.push_back(builder_.anyOf(firings));
            }
        }
        return !builder_.isTooLarge();
    }

private:
    void addIdleCommand() {
        const Action idle = play::findIdleCommand(model_).value_or(Action{verbId(BuiltIn::Wait)});
        if (play::isPlayable(model_, idle.verb)) {
            graph_.idle = 0;
            graph_.commands.push_back(idle);
        }
    }

    /// A topic that no pattern names behaves like `none`.
    [[nodiscard]] std::vector<std::uint32_t> listObjects(VerbId id, Slot slot, bool isOptional,
                                                         std::uint32_t Pattern::* object) const {
        std::vector<std::uint32_t> objects(slot == Slot::Thing      ? model_.things.size()
                                           : slot == Slot::ExitWord ? model_.exitWords.size()
                                                                    : 0);
        std::iota(objects.begin(), objects.end(), 0U);
        for (const auto* rules : {&model_.verbs[id].onRules, &model_.verbs[id].afterRules}) {
            for (const world::IndexedRule& filed : std::span(*rules).first(slot == Slot::Topic ? rules->size() : 0)) {
                for (const auto* patterns : {&model_.rules[filed.rule].patterns, &model_.rules[filed.rule].except}) {
                    for (const Pattern& pattern : *patterns) {
                        objects.push_back(pattern.verb == id ? pattern.*object : none);
                    }
                }
            }
        }
        if (isOptional || slot != Slot::Thing) {
            objects.push_back(none);
        }
        world::sortUnique(objects);
        return objects;
    }

    bool addVerb(VerbId id) {
        const world::Verb& verb = model_.verbs[id];
        if (id >= world::builtInCount && !verb.hasRules()) {
            return true;
        }
        const std::vector<std::uint32_t> seconds =
            verb.hasRules() || id == verbId(BuiltIn::Put)
                ? listObjects(id, verb.grammar.second, verb.grammar.fewest < 2, &Pattern::second)
                : std::vector{none};
        const bool isOptional = verb.grammar.fewest < 1 || id == verbId(BuiltIn::Grab);
        for (const std::uint32_t first : listObjects(id, verb.grammar.first, isOptional, &Pattern::first)) {
            for (const std::uint32_t second : seconds) {
                addCommand({id, first, second});
            }
            considered_ += seconds.size();
            if (builder_.isTooLarge() || considered_ > maxCommandsConsidered) {
                return false;
            }
        }
        return true;
    }

    void addCommand(const Action& action) {
        budget_.spend();
        action_ = action;
        earlier_.clear();
        for (const RuleId id : play::listMatching(model_, model_.verbs[action.verb].afterRules, action)) {
            // The player may have moved since the objects were in reach.
            addRule(id, [&](NodeId due, RoomId) { return addMove({due}, none, model_.rules[id].line); });
        }
        for (const RuleId id : play::listMatching(model_, model_.verbs[action.verb].onRules, action)) {
            givens_ = listConjuncts(model_.rules[id].when);
            addRule(id, [&](NodeId due, RoomId room) {
                const Rule& rule = model_.rules[id];
                return hazards_.guard(addMove({due}, room, rule.line, handlingOf(model_, rule)), room, rule);
            });
            earlier_.push_back(id);
        }
        givens_.clear();
        if (action.verb == verbId(BuiltIn::Go) && action.first != none) {
            addExits();
        } else if (action.verb < world::builtInCount && action.first != none) {
            relaxBuiltIn(model_, action, builder_, [&](NodeId need, Handling handling) {
                return addMove({need}, none, model_.things[action.first].line, handling);
            });
        }
    }

    NodeId isRetired(const Rule& rule, bool wanted) {
        return rule.retired != none ? builder_.equals(rule.retired, wanted ? 1 : 0)
               : wanted             ? Graph::never
                                    : Graph::always;
    }

    /// The rules are tested in one state, so an earlier one cannot fail on what the current one needs. Authors rely on
    /// that: a refusal for `chest here and locked` comes before the rule for `chest here`.
    NodeId noEarlierRuleAnswers(Conjuncts givens, RoomId room) {
        givens.insert(givens.end(), givens_.begin(), givens_.end());
        givens.resize(std::min(givens.size(), maxGivens));
        std::vector<NodeId> needs;
        for (const RuleId id : std::span(earlier_).last(std::min(earlier_.size(), maxEarlierRules))) {
            std::vector<NodeId> failures{isRetired(model_.rules[id], true)};
            for (const Condition* part : listConjuncts(model_.rules[id].when)) {
                const std::optional<bool> truth = decide(*part, givens);
                failures.push_back(!truth   ? builder_.condition(*part, false, room)
                                   : *truth ? Graph::never
                                            : Graph::always);
            }
            needs.push_back(builder_.anyOf(std::move(failures)));
        }
        return builder_.allOf(needs);
    }

    /// A move by the current command, which also needs its objects in reach and no earlier rule to answer.
    NodeId addMove(std::vector<NodeId> needs, RoomId room, int line, Handling handling = {}) {
        const world::Grammar& grammar = model_.verbs[action_.verb].grammar;
        for (const auto& [slot, thing] : {std::pair(grammar.first, action_.first), {grammar.second, action_.second}}) {
            needs.push_back(slot == Slot::Thing && thing != none ? builder_.near(thing, room) : Graph::always);
        }
        needs.push_back(noEarlierRuleAnswers({}, room));
        needs.push_back(builder_.at(room));
        const NodeId ready = builder_.allOf(needs);
        if (ready == Graph::never) {
            return ready;
        }
        if (graph_.commands.empty() || graph_.commands.back() != action_) {
            graph_.commands.push_back(action_);
        }
        std::vector<NodeId> inputs = builder_.conjunctsOf(ready);
        const auto needed = static_cast<std::uint32_t>(inputs.size());
        return builder_.add(
            {std::move(inputs), needed, 1, static_cast<CommandId>(graph_.commands.size() - 1), line, handling});
    }

    /// `trigger(due, room)` gives the node at which the rule fires, given the node at which its `when` holds.
    template <typename Fire>
    void addRule(RuleId id, Fire trigger, RoomId room = none) {
        const Rule& rule = model_.rules[id];
        if (scope_ == Scope::Changes && !changesState(rule)) {
            return;
        }
        room = room == none ? builder_.roomOf(rule.when) : room;
        const NodeId fires = trigger(
            builder_.allOf({builder_.at(room), builder_.condition(rule.when, true, room), isRetired(rule, false)}),
            room);
        firings_[id].push_back(fires);
        builder_.set(fires, rule.retired, 1);
        builder_.runEffects(fires, rule.effects, room, [&](const Conjuncts& heldAtFirst) {
            return rule.trigger == Trigger::On ? noEarlierRuleAnswers(heldAtFirst, room) : Graph::always;
        });
    }

    void addWorldRule(RuleId id) {
        const Rule& rule = model_.rules[id];
        const auto trigger = [&](NodeId due, RoomId) {
            if (rule.trigger == Trigger::Start) {
                return builder_.allOf({due, Graph::opening});
            }
            return world::hasRoll(model_, rule.when) ? builder_.add({{due}, 1, 1, graph_.idle, rule.line}) : due;
        };
        if (rule.trigger == Trigger::Enter && !rule.rooms.empty()) {
            std::ranges::for_each(rule.rooms, [&](RoomId room) { addRule(id, trigger, room); });
        } else if (rule.trigger != Trigger::On && rule.trigger != Trigger::After) {
            addRule(id, trigger);
        }
    }

    void addEndings() {
        std::vector<NodeId> wins;
        std::vector<const Ending*> losses; // The first ending that holds counts, so a win needs these not to.
        for (const Ending& ending : model_.endings) {
            const RoomId room = builder_.roomOf(ending.when);
            std::vector<NodeId> needs{builder_.at(room), builder_.condition(ending.when, true, room)};
            graph_.endings.push_back(builder_.allOf(needs));
            if (!ending.win) {
                losses.push_back(&ending);
                continue;
            }
            for (const Ending* loss : std::span(losses).last(std::min(losses.size(), maxEarlierRules))) {
                needs.push_back(builder_.condition(loss->when, false, room));
            }
            wins.push_back(builder_.allOf(needs));
        }
        graph_.goal = builder_.anyOf(std::move(wins));
    }

    void addExits() {
        for (const auto& [room, exit] : exits_[action_.first]) {
            if (exit->to == none) {
                continue;
            }
            std::vector needs{builder_.condition(exit->visible, true, room), builder_.condition(exit->when, true, room),
                              builder_.canPass(exit->lock, exit->key)};
            const ThingModel* door = exit->door == none ? nullptr : &model_.things[exit->door];
            if (door != nullptr) {
                const Condition isGone{.kind = Condition::Kind::Moved, .subject = exit->door};
                needs.push_back(builder_.anyOf(
                    {builder_.canPass(door->locked, door->key), builder_.condition(isGone, true, room)}));
            }
            const NodeId move = hazards_.guard(addMove(std::move(needs), room, exit->line), room, exit->when);
            builder_.set(move, roomVar, static_cast<Value>(exit->to));
            builder_.set(move, exit->lock, 0);
            if (door != nullptr) {
                builder_.set(move, door->locked, 0);
                builder_.set(move, door->open, 1);
            }
        }
    }

    const Model& model_;
    Scope scope_;
    Builder& builder_;
    Graph& graph_;
    Budget& budget_;
    Hazards hazards_;
    std::vector<std::vector<NodeId>> firings_;                            ///< By rule.
    std::vector<std::vector<std::pair<RoomId, const ExitModel*>>> exits_; ///< By exit word.
    std::size_t considered_ = 0;
    Action action_;               ///< The command being added.
    std::vector<RuleId> earlier_; ///< Its On rules so far.
    Conjuncts givens_;            ///< Of the On rule being added.
};

} // namespace

bool changesState(const Rule& rule) {
    return rule.retired != none || std::ranges::any_of(rule.effects, isWrite);
}

std::optional<Graph> relax(const Model& model, const task::ChanceOutcomes& rolls, const State& initial, Scope scope,
                           Budget& budget) {
    std::vector<Home> homes(model.things.size(), manyRooms);
    for (int pass = 1;; ++pass) {
        Builder builder(model, rolls, homes, budget);
        if (!Relaxer(model, scope, builder, budget).run()) {
            return std::nullopt;
        }
        if (std::vector<Home> found = builder.findHomes(initial); pass < maxPasses && found != homes) {
            homes = std::move(found);
            continue;
        }
        builder.addMilestones(initial);
        builder.connect();
        return builder.isTooLarge() ? std::nullopt : std::optional(std::move(builder.graph()));
    }
}

} // namespace zuul::detail::check::relaxed
