// Puts every command, rule and ending of a world into its Graph. Nothing that can change the state may be left out, but
// any precondition may be.
#include "check/relaxed/builder.hpp"
#include "check/task/facts.hpp"
#include "play/actions.hpp"

#include <numeric>

namespace zuul::detail::check::relaxed {
namespace {

/// A command's rule needs the rules before it to fail. Only this many of them are heeded, to keep the graph linear.
constexpr std::size_t maxEarlierRules = 16;
/// Knowing where things can lie tells where rules fire, which tells more about where things can lie.
constexpr int maxPasses = 3;

/// What a relaxed plan pays for ignoring a hazard that it cannot guard against more cheaply.
constexpr std::uint32_t movesForHazard = 30;

/// The parts of a condition that must all hold.
void listConjuncts(const Condition& condition, std::vector<const Condition*>& conjuncts) {
    if (condition.kind != Condition::Kind::And) {
        conjuncts.push_back(&condition);
        return;
    }
    for (const Condition& part : condition.parts) {
        listConjuncts(part, conjuncts);
    }
}

/// The thing that the condition asks the player to hold, or `none`.
ThingId thingHeldBy(const Model& model, const Condition& test) {
    if (test.kind == Condition::Kind::Or) {
        return thingHeldBy(model, test.parts.front());
    }
    const bool isHolding = test.kind == Condition::Kind::Compare && test.comparison == world::Comparison::Equal &&
                           model.variables[test.subject].kind == Variable::Kind::Location && isHeld(test.value);
    return isHolding ? model.variables[test.subject].owner : none;
}

bool rollsDice(const Condition& condition) {
    return condition.kind == Condition::Kind::Roll || std::ranges::any_of(condition.parts, rollsDice);
}

class Relaxer {
public:
    Relaxer(const Model& model, Scope scope, Builder& builder, Budget& budget)
        : model_(model), scope_(scope), builder_(builder), graph_(builder.graph()), budget_(budget),
          firings_(model.rules.size()), exits_(model.exitWords.size()) {}

    /// Returns false if the world is too large.
    bool run() {
        for (RoomId room = 0; room < model_.rooms.size(); ++room) {
            for (const ExitModel& exit : model_.rooms[room].exits) {
                exits_[exit.word].emplace_back(room, &exit);
            }
        }
        addIdleCommand();
        std::ranges::for_each(model_.everyTurnRules, [&](RuleId id) { noteHazard(model_.rules[id]); });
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

    /// A *hazard* is an every-turn rule that kills or removes a player who is in some room or holds some thing, or
    /// takes that thing away. Moves that need the room or the thing then also ask for the rest of its `when` to fail,
    /// but can pay instead, so this guides the search without ruling anything out.
    void noteHazard(const Rule& rule) {
        std::vector<const Condition*> conjuncts;
        listConjuncts(rule.when, conjuncts);
        const RoomId room = builder_.roomOf(rule.when);
        const auto anchor = std::ranges::find_if(conjuncts, [&](const Condition* part) {
            return room != none ? builder_.roomOf(*part) == room : thingHeldBy(model_, *part) != none;
        });
        if (anchor == conjuncts.end()) {
            return;
        }
        const ThingId thing = room != none ? none : thingHeldBy(model_, **anchor);
        const auto harms = [&](const Effect& effect) {
            return effect.kind == Effect::Kind::Go || (world::movesThing(effect) && effect.subject == thing) ||
                   (effect.kind == Effect::Kind::Set && effect.subject == model_.fate &&
                    effect.value == world::fateLost);
        };
        const auto branch = std::ranges::find(rule.effects, Effect::Kind::JumpUnless, &Effect::kind);
        std::vector<NodeId> guards;
        for (const Condition* part : conjuncts) {
            const bool isFate = part->kind == Condition::Kind::Compare && part->subject == model_.fate;
            if (!isFate && !rollsDice(*part) && (part != *anchor || part->kind == Condition::Kind::Here)) {
                guards.push_back(builder_.condition(*part, false, room));
            }
        }
        if (!guards.empty() && std::any_of(rule.effects.begin(), branch, harms)) {
            guards.push_back(builder_.add({.needed = 0, .moves = movesForHazard}));
            (room != none ? roomGuards_[room] : thingGuards_[thing]).push_back(builder_.anyOf(std::move(guards)));
        }
    }

    /// The node at which a move has been made with due care for the hazards of its room and of the things that it
    /// needs.
    NodeId guarded(NodeId move, RoomId room, const Condition& when) {
        std::vector<NodeId> needs = roomGuards_[room];
        std::vector<const Condition*> conjuncts;
        listConjuncts(when, conjuncts);
        for (const Condition* part : conjuncts) {
            std::ranges::copy(thingGuards_[thingHeldBy(model_, *part)], std::back_inserter(needs));
        }
        needs.push_back(move);
        return builder_.allOf(std::move(needs));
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
            if (builder_.isTooLarge() || considered_ > 10 * maxRelaxedSize) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] std::vector<RuleId> listMatching(const std::vector<world::IndexedRule>& rules) const {
        std::vector<RuleId> matching;
        for (const std::uint32_t first : {action_.first, none}) {
            for (const world::IndexedRule& filed :
                 std::ranges::equal_range(rules, first, {}, &world::IndexedRule::first)) {
                if (play::matches(model_, model_.rules[filed.rule], action_)) {
                    matching.push_back(filed.rule);
                }
            }
        }
        world::sortUnique(matching);
        return matching;
    }

    void addCommand(const Action& action) {
        budget_.spend();
        action_ = action;
        earlier_.clear();
        for (const RuleId id : listMatching(model_.verbs[action.verb].afterRules)) {
            // The player may have moved since the objects were in reach.
            addRule(id, [&](NodeId due, RoomId) { return addMove({due}, none, model_.rules[id].line); });
        }
        for (const RuleId id : listMatching(model_.verbs[action.verb].onRules)) {
            addRule(id, [&](NodeId due, RoomId room) {
                return guarded(addMove({due}, room, model_.rules[id].line), room, model_.rules[id].when);
            });
            earlier_.push_back(id);
        }
        if (action.verb < world::builtInCount && action.first != none) {
            action.verb == verbId(BuiltIn::Go) ? addExits() : addBuiltIn();
        }
    }

    NodeId isDue(const Rule& rule, bool wanted, RoomId room) {
        const NodeId when = builder_.condition(rule.when, wanted, room);
        if (rule.retired == none) {
            return when;
        }
        return wanted ? builder_.allOf({when, builder_.equals(rule.retired, 0)})
                      : builder_.anyOf({when, builder_.equals(rule.retired, 1)});
    }

    /// A move by the current command, which also needs its objects in reach and no earlier rule to answer.
    NodeId addMove(std::vector<NodeId> needs, RoomId room, int line) {
        const world::Grammar& grammar = model_.verbs[action_.verb].grammar;
        for (const auto& [slot, thing] : {std::pair(grammar.first, action_.first), {grammar.second, action_.second}}) {
            needs.push_back(slot == Slot::Thing && thing != none ? builder_.near(thing, room) : Graph::always);
        }
        for (const RuleId id : std::span(earlier_).last(std::min(earlier_.size(), maxEarlierRules))) {
            needs.push_back(isDue(model_.rules[id], false, room));
        }
        needs.push_back(builder_.at(room));
        const NodeId ready = builder_.allOf(std::move(needs));
        if (ready == Graph::never) {
            return ready;
        }
        if (graph_.commands.empty() || graph_.commands.back() != action_) {
            graph_.commands.push_back(action_);
        }
        return builder_.add({{ready}, 1, 1, static_cast<CommandId>(graph_.commands.size() - 1), line});
    }

    /// `trigger(due, room)` gives the node at which the rule fires, given the node at which its `when` holds.
    template <typename Trigger>
    void addRule(RuleId id, Trigger trigger, RoomId room = none) {
        const Rule& rule = model_.rules[id];
        if (scope_ == Scope::Changes && !changesState(rule)) {
            return;
        }
        room = room == none ? builder_.roomOf(rule.when) : room;
        const NodeId fires = trigger(builder_.allOf({builder_.at(room), isDue(rule, true, room)}), room);
        firings_[id].push_back(fires);
        builder_.set(fires, rule.retired, 1);
        builder_.runEffects(fires, rule.effects, room);
    }

    void addWorldRule(RuleId id) {
        const Rule& rule = model_.rules[id];
        const auto trigger = [&](NodeId due, RoomId) {
            if (rule.trigger == Trigger::Start) {
                return builder_.allOf({due, Graph::opening});
            }
            return rollsDice(rule.when) ? builder_.add({{due}, 1, 1, graph_.idle, rule.line}) : due;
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
            wins.push_back(builder_.allOf(std::move(needs)));
        }
        graph_.goal = builder_.anyOf(std::move(wins));
    }

    NodeId canPass(VarId lock, ThingId key) {
        return lock == none
                   ? Graph::always
                   : builder_.anyOf({builder_.equals(lock, 0), key == none ? Graph::never : builder_.held(key)});
    }

    NodeId isOpen(const ThingModel& thing) {
        return thing.open == none ? Graph::always : builder_.equals(thing.open, 1);
    }

    void addExits() {
        for (const auto& [room, exit] : exits_[action_.first]) {
            if (exit->to == none) {
                continue;
            }
            std::vector needs{builder_.condition(exit->visible, true, room), builder_.condition(exit->when, true, room),
                              canPass(exit->lock, exit->key)};
            const ThingModel* door = exit->door == none ? nullptr : &model_.things[exit->door];
            if (door != nullptr) {
                const Condition isGone{.kind = Condition::Kind::Moved, .subject = exit->door};
                needs.push_back(
                    builder_.anyOf({canPass(door->locked, door->key), builder_.condition(isGone, true, room)}));
            }
            const NodeId move = guarded(addMove(std::move(needs), room, exit->line), room, exit->when);
            builder_.set(move, roomVar, static_cast<Value>(exit->to));
            builder_.set(move, exit->lock, 0);
            if (door != nullptr) {
                builder_.set(move, door->locked, 0);
                builder_.set(move, door->open, 1);
            }
        }
    }

    void addBuiltIn() {
        const ThingId id = action_.first;
        const ThingModel& thing = model_.things[id];
        const VarId place = locationVar(id);
        const auto move = [&](NodeId need) { return addMove({need}, none, thing.line); };
        const auto withKey = [&] { return move(thing.key == none ? Graph::never : builder_.held(thing.key)); };
        switch (static_cast<BuiltIn>(action_.verb)) {
        case BuiltIn::Grab:
            if (task::isLiftable(model_, id)) {
                builder_.set(move(builder_.test(place, world::Comparison::NotEqual, inHand)), place, inHand);
            }
            break;
        case BuiltIn::Release:
            builder_.setToRoom(move(builder_.held(id)), place, none, inRoom(0));
            break;
        case BuiltIn::Put:
            if (const ThingModel& holder = model_.things[action_.second];
                (holder.container || holder.supporter) &&
                (holder.accepts.empty() || world::contains(holder.accepts, id))) {
                const NodeId ready =
                    builder_.allOf({builder_.held(id), holder.supporter ? Graph::always : isOpen(holder)});
                builder_.set(move(ready), place, inThing(action_.second));
            }
            break;
        case BuiltIn::Open:
            if (thing.open != none) {
                const NodeId opens = move(canPass(thing.locked, thing.key));
                builder_.set(opens, thing.open, 1);
                builder_.set(opens, thing.locked, 0);
            }
            break;
        case BuiltIn::Close:
            builder_.set(thing.open == none ? Graph::never : move(isOpen(thing)), thing.open, 0);
            break;
        case BuiltIn::Lock:
        case BuiltIn::Unlock:
            builder_.set(thing.locked == none ? Graph::never : withKey(), thing.locked,
                         action_.verb == verbId(BuiltIn::Lock) ? 1 : 0);
            break;
        case BuiltIn::Wear:
            builder_.set(thing.wearable ? move(builder_.equals(place, inHand)) : Graph::never, place, worn);
            break;
        case BuiltIn::Doff:
            builder_.set(move(builder_.equals(place, worn)), place, inHand);
            break;
        case BuiltIn::Charge:
            if (thing.charge != none) {
                builder_.setToRoom(move(builder_.held(id)), thing.charge, none, world::bookmarkOf(0));
            }
            break;
        case BuiltIn::Fire:
            if (thing.charge != none) {
                builder_.runEffects(move(builder_.held(id)),
                                    {{.kind = Effect::Kind::GoToBookmark, .subject = thing.charge},
                                     {.kind = Effect::Kind::Set, .subject = thing.charge}},
                                    none);
            }
            break;
        case BuiltIn::Go:
        case BuiltIn::Look:
        case BuiltIn::List:
        case BuiltIn::Wait:
        case BuiltIn::Examine:
        case BuiltIn::Give:
        case BuiltIn::Talk:
        case BuiltIn::Ask:
            break;
        }
    }

    const Model& model_;
    Scope scope_;
    Builder& builder_;
    Graph& graph_;
    Budget& budget_;
    std::vector<std::vector<NodeId>> firings_;                            ///< By rule.
    std::vector<std::vector<std::pair<RoomId, const ExitModel*>>> exits_; ///< By exit word.
    std::map<RoomId, std::vector<NodeId>> roomGuards_;
    std::map<ThingId, std::vector<NodeId>> thingGuards_;
    std::size_t considered_ = 0;
    Action action_;               ///< The command being added.
    std::vector<RuleId> earlier_; ///< Its On rules so far.
};

} // namespace

bool changesState(const Rule& rule) {
    return rule.retired != none ||
           std::ranges::any_of(rule.effects, [](const Effect& effect) { return effect.kind < Effect::Kind::Say; });
}

std::optional<Graph> relax(const Model& model, const State& initial, Scope scope, Budget& budget) {
    std::vector<Home> homes(model.things.size(), manyRooms);
    for (int pass = 1;; ++pass) {
        Builder builder(model, homes, budget);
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
