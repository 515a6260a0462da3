// Reversibility analysis: proves that there is no dead end without enumerating states.
//
// An operator is reversible if, wherever it applies, it ends the game or leaves a certain path to a win or to a state
// that dominates the one before it. If all are, then by induction a game that could be won can still be won. The path
// is searched for on a set of states at once: all that the h2 mutexes allow where the operator applies. A step counts
// only if it works in all of them. If no path is found, the set is split on a variable that blocked a step, and each
// piece is tried. The cost grows with the number of operators, not of states.
//
// The proof has these gaps:
//  - Ticks and random endings would also act during the path back, so a world with either is never proved.
//  - A step with a LimitTest counts only if it restores the earlier state and no rule can break that limit.
//  - A one-way exit passes only if there is another way round, or a way on to the win.
#include "check/analysis/reversibility.hpp"

#include <deque>
#include <ranges>

namespace zuul::detail::check::analysis {
namespace {

constexpr std::size_t maxSuspects = 200;
constexpr std::ptrdiff_t maxSuspectsPerCommand = 3;
constexpr std::size_t maxSplits = 4;
// Work is counted in operators tried.
constexpr std::size_t maxWorkPerOperator = 8'000'000;
constexpr std::size_t maxTotalWork = 400'000'000;

/// Finds the limits that are invariants: they hold initially, and no effect of a rule can break them.
class LimitInvariants {
public:
    LimitInvariants(const Model& model, const State& initial) : model_(model), initial_(initial) {
        const Value limit = model.maxLoadCounter == none ? model.maxLoad : initial.get(model.maxLoadCounter);
        load_ = world::weightIn(model, initial, inHand) + world::weightIn(model, initial, worn) <= limit;
        for (const Rule& rule : model.rules) {
            std::ranges::for_each(rule.effects, [&](const Effect& effect) { note(effect); });
        }
    }

    [[nodiscard]] bool keepsLoad() const { return load_; }

    [[nodiscard]] bool keepsCapacity(Place place) const {
        return !fillsAnyPlace_ && !filled_.contains(place) && !(isRoom(place) && fillsAnyRoom_) &&
               world::countIn(model_, initial_, place) <= task::capacityOf(model_, place);
    }

private:
    void note(const Effect& effect) {
        if (!task::movesThing(effect)) {
            const VarId limit = model_.maxLoadCounter;
            const bool onLimit =
                limit != none &&
                (effect.subject == limit || (effect.kind == Effect::Kind::SwapCounters && effect.other == limit));
            const bool raises =
                onLimit && effect.other == none &&
                effect.value >= (effect.kind == Effect::Kind::Add ? 0 : model_.variables[effect.subject].max);
            load_ = load_ && (!onLimit || raises);
            return;
        }
        if (effect.other != none) { // It goes wherever a variable says.
            load_ = false;
            fillsAnyPlace_ = true;
        }
        load_ =
            load_ && std::ranges::none_of(effect.places, [](Place place) { return isHeld(place) || isThing(place); });
        if (!model_.things[effect.subject].fixed) {
            filled_.insert(effect.places.begin(), effect.places.end());
            fillsAnyRoom_ = fillsAnyRoom_ || effect.kind == Effect::Kind::MoveHere;
        }
    }

    const Model& model_;
    const State& initial_;
    bool load_ = false;
    bool fillsAnyRoom_ = false;
    bool fillsAnyPlace_ = false;
    std::set<Place> filled_;
};

/// What all the searches of one analysis share.
struct UndoContext {
    const Task& task;
    const Facts& facts;
    Dominance& dominance;
    Budget& budget;
    LimitInvariants limits;
    /// The commands of each room, sorted by the first variable that they set. Those that move the player come first.
    std::vector<std::vector<std::pair<VarId, const Operator*>>> commandsIn{};
    std::vector<const Operator*> endings{};
    std::size_t work = 0;
    std::size_t mostWork = 0;
};

/// The value that the variable has in all of the states, or `none` if it has several.
FactId soleFact(const Facts& facts, const FactSet& states, VarId variable) {
    const FactId last = facts.end(variable);
    const FactId first = states.next(facts.begin(variable), last);
    return first < last && states.next(first + 1, last) == last ? first : none;
}

/// A breadth-first search for a path that undoes one operator. The states in `before` must agree on the player's room
/// and on every variable that the operator sets.
class UndoSearch {
public:
    UndoSearch(UndoContext& context, FactSet before, const Operator& op)
        : context_(context), before_(std::move(before)) {
        start_ = apply({}, op);
        startRoom_ = roomIn(start_);
        for (const FactId fact : start_) {
            changed_.push_back(context.facts.variableOf(fact));
        }
        std::erase(changed_, roomVar);
    }

    /// Whether there is such a path. On the way it takes steps that can only help, such as picking up a key: those that
    /// set one of the `helpers`, or all of them if `helpers` is null.
    bool find(const std::vector<VarId>* helpers) {
        helpers_ = helpers;
        if (endsSurely(start_, false) || isRestored(start_)) {
            return true;
        }
        restartFrom(start_);
        while (!queue_.empty() && context_.work < context_.mostWork) {
            const Changes changes = std::move(queue_.front());
            queue_.pop_front();
            if (endsSurely(changes, true) || expand(changes)) { // Losing states are never queued, so this is a win.
                return true;
            }
        }
        return false;
    }

    /// A variable that blocked a step because its value is not known, or `none`.
    [[nodiscard]] VarId obstacle() const { return obstacle_; }

private:
    /// A node of the search: the facts in which it differs from the states before the operator.
    using Changes = FactList;

    enum class Truth : std::uint8_t { Never, Sometimes, Always };

    [[nodiscard]] FactId changeOf(const Changes& changes, VarId variable) const {
        const auto found =
            std::ranges::find(changes, variable, [&](FactId fact) { return context_.facts.variableOf(fact); });
        return found == changes.end() ? none : *found;
    }

    [[nodiscard]] FactId roomIn(const Changes& changes) const {
        const FactId changed = changeOf(changes, roomVar);
        return changed != none ? changed : soleFact(context_.facts, before_, roomVar);
    }

    [[nodiscard]] Truth judge(const Changes& changes, const Precondition& pre) const {
        if (const FactId changed = changeOf(changes, pre.variable); changed != none) {
            return pre.admits(changed) ? Truth::Always : Truth::Never;
        }
        if (!before_.hasAny(pre.facts)) {
            return Truth::Never;
        }
        const FactId last = context_.facts.end(pre.variable);
        for (FactId fact = before_.next(context_.facts.begin(pre.variable), last); fact < last;
             fact = before_.next(fact + 1, last)) {
            if (!pre.admits(fact)) {
                return Truth::Sometimes;
            }
        }
        return Truth::Always;
    }

    Truth judge(const Changes& changes, const Operator& op, bool notesObstacle) {
        VarId unsure = none;
        for (const Precondition& pre : op.guard | std::views::reverse) {
            const Truth truth = judge(changes, pre);
            if (truth == Truth::Never) {
                return truth;
            }
            unsure = unsure == none && truth == Truth::Sometimes ? pre.variable : unsure;
        }
        obstacle_ = obstacle_ == none && notesObstacle ? unsure : obstacle_;
        return unsure == none ? Truth::Always : Truth::Sometimes;
    }

    bool endsSurely(const Changes& changes, bool notesObstacle) {
        return std::ranges::any_of(
            context_.endings, [&](const Operator* op) { return judge(changes, *op, notesObstacle) == Truth::Always; });
    }

    bool mayLose(const Changes& changes) {
        return std::ranges::any_of(context_.endings, [&](const Operator* op) {
            return context_.task.loses(*op) && judge(changes, *op, true) != Truth::Never;
        });
    }

    /// The values that the variables of these facts had before the operator, with `none` where that is not known.
    [[nodiscard]] FactList earlier(const FactList& facts) const {
        FactList values;
        for (const FactId fact : facts) {
            values.push_back(soleFact(context_.facts, before_, context_.facts.variableOf(fact)));
        }
        return values;
    }

    [[nodiscard]] bool isRestored(const Changes& changes) const {
        return changeOf(changes, roomVar) == none && context_.dominance.holds(changes, earlier(changes));
    }

    [[nodiscard]] Changes apply(Changes changes, const Operator& op) const {
        std::erase_if(changes,
                      [&](FactId fact) { return context_.task.effectOn(op, context_.facts.variableOf(fact)) != none; });
        std::ranges::copy_if(op.effects, std::back_inserter(changes), [&](FactId fact) {
            return fact != soleFact(context_.facts, before_, context_.facts.variableOf(fact));
        });
        std::ranges::sort(changes);
        return changes;
    }

    /// A LimitTest is known to pass only if the step puts a thing back where it was and the limit is an invariant.
    [[nodiscard]] bool passesLimit(const Operator& op, const Changes& after) const {
        if (!op.limit.exists() || op.effects.size() != 1) {
            return !op.limit.exists();
        }
        const Place place = context_.facts.valueOf(op.effects.front());
        if (op.limit.lifted == none) {
            return after.empty() && place == op.limit.filled && context_.limits.keepsCapacity(place);
        }
        const bool wasWorn = after == op.effects && context_.facts.valueOf(earlier(after).front()) == worn;
        return (after.empty() || wasWorn) && place == inHand && context_.limits.keepsLoad();
    }

    void restartFrom(const Changes& changes) {
        queue_ = {changes};
        seen_ = {changes};
    }

    /// Takes the step if it strictly improves the state. The improved state becomes the one to restore, so the step is
    /// never undone, and the search restarts from it.
    bool takeGain(const Changes& changes, const Operator& op) {
        FactList gained = op.effects;
        std::erase(gained, context_.task.effectOn(op, roomVar));
        const FactList lost = earlier(gained);
        if (op.limit.exists() || std::ranges::count(lost, none) > 0 || !context_.dominance.holds(gained, lost) ||
            context_.dominance.holds(lost, gained) || mayLose(apply(changes, op))) {
            return false;
        }
        std::ranges::for_each(lost, [&](FactId fact) { before_.remove(fact); });
        before_.add(gained);
        restartFrom(apply(changes, op));
        return true;
    }

    /// Prunes steps that, away from the room where the search began, put a thing anywhere but back or in hand.
    [[nodiscard]] bool isAimless(const Changes& changes, const Operator& op) const {
        return roomIn(changes) != startRoom_ && std::ranges::any_of(op.effects, [&](FactId fact) {
                   return context_.facts.variableOf(fact) != roomVar && !before_.has(fact) &&
                          context_.facts.valueOf(fact) != inHand;
               });
    }

    /// The operators to try in the room. Moves between rooms come last, so that the first obstacle noted is whatever
    /// keeps a thing from being put back.
    const std::vector<const Operator*>& listCandidates(FactId room) {
        const auto& commands = context_.commandsIn[room];
        candidates_.clear();
        const auto add = [&](VarId first, VarId last) {
            const auto variable = &std::pair<VarId, const Operator*>::first;
            for (auto at = std::ranges::lower_bound(commands, first, {}, variable);
                 at != commands.end() && at->first <= last; ++at) {
                candidates_.push_back(at->second);
            }
        };
        if (helpers_ == nullptr) {
            add(roomVar + 1, none);
        } else {
            std::ranges::for_each(changed_, [&](VarId variable) { add(variable, variable); });
            std::ranges::for_each(*helpers_, [&](VarId variable) { add(variable, variable); });
        }
        add(roomVar, roomVar);
        context_.work += candidates_.size() + 4;
        context_.budget.spend(1 + (candidates_.size() / 8));
        return candidates_;
    }

    /// Expands one node, and returns whether that restored the earlier state.
    bool expand(const Changes& changes) {
        const bool gains = helpers_ == nullptr || !helpers_->empty();
        for (const Operator* op : listCandidates(roomIn(changes))) {
            const bool walks = context_.task.effectOn(*op, roomVar) != none;
            const auto mended = static_cast<std::size_t>(std::ranges::count_if(op->effects, [&](FactId fact) {
                return std::ranges::count(changed_, context_.facts.variableOf(fact)) > 0;
            }));
            const bool onTheWay = mended + (walks ? 1 : 0) == op->effects.size();
            if ((!onTheWay && (!gains || mended > 0)) ||
                judge(changes, *op, gains && (onTheWay || walks)) != Truth::Always) {
                continue;
            }
            if (!onTheWay) {
                if (takeGain(changes, *op)) {
                    return isRestored(queue_.front());
                }
            } else if (Changes after = apply(changes, *op); passesLimit(*op, after)) {
                if (isRestored(after)) {
                    return true;
                }
                if (!isAimless(changes, *op) && !mayLose(after) && seen_.insert(after).second) {
                    queue_.push_back(std::move(after));
                }
            }
        }
        return false;
    }

    UndoContext& context_;
    FactSet before_;
    Changes start_;
    FactId startRoom_ = none;
    std::vector<VarId> changed_; ///< The variables that the operator changed, apart from the room.
    const std::vector<VarId>* helpers_ = nullptr;
    std::vector<const Operator*> candidates_;
    std::deque<Changes> queue_;
    std::set<Changes> seen_;
    VarId obstacle_ = none;
};

bool isReversible(UndoContext& context, const H2Mutexes& h2, const Operator& op, const FactSet& states,
                  const std::vector<VarId>& splits);

/// Splits the states on the variable, and proves each piece.
bool isReversibleForEach(UndoContext& context, const H2Mutexes& h2, const Operator& op, const FactSet& states,
                         VarId variable, const std::vector<VarId>& splits) {
    const FactId last = context.facts.end(variable);
    for (FactId fact = states.next(context.facts.begin(variable), last); fact < last;
         fact = states.next(fact + 1, last)) {
        FactSet piece = states;
        h2.narrow(piece, {variable, {fact}});
        if (!isReversible(context, h2, op, piece, splits)) {
            return false;
        }
    }
    return true;
}

/// Whether the operator is reversible in all these states. `splits` lists the obstacles that were split on so far.
bool isReversible(UndoContext& context, const H2Mutexes& h2, const Operator& op, const FactSet& states,
                  const std::vector<VarId>& splits) {
    const Facts& facts = context.facts;
    context.work += context.task.variables.size();
    context.budget.spend();
    const auto hasNoValue = [&](VarId variable) {
        return states.next(facts.begin(variable), facts.end(variable)) == facts.end(variable);
    };
    if (std::ranges::any_of(context.task.variables, hasNoValue)) {
        return true;
    }
    const auto unsettled = std::ranges::find_if(
        op.effects, [&](FactId fact) { return soleFact(facts, states, facts.variableOf(fact)) == none; });
    if (unsettled != op.effects.end() || soleFact(facts, states, roomVar) == none) {
        return isReversibleForEach(context, h2, op, states,
                                   unsettled != op.effects.end() ? facts.variableOf(*unsettled) : roomVar, splits);
    }
    if (UndoSearch(context, states, op).find(&splits)) {
        return context.work < context.mostWork;
    }
    UndoSearch way(context, states, op);
    const bool found = way.find(nullptr);
    std::vector<VarId> deeper = splits;
    deeper.push_back(way.obstacle());
    return found || (splits.size() < maxSplits && way.obstacle() != none && context.work < context.mostWork &&
                     isReversibleForEach(context, h2, op, states, way.obstacle(), deeper));
}

void indexOperators(UndoContext& context) {
    context.commandsIn.resize(context.task.model->rooms.size());
    for (const Operator& op : context.task.operators) {
        if (context.task.ends(op)) {
            context.endings.push_back(&op);
        } else if (context.task.isCommand(op) && !op.effects.empty()) {
            for (const RoomId room : context.task.allowedBy(op, roomVar)) {
                context.commandsIn[room].emplace_back(context.facts.variableOf(op.effects.front()), &op);
            }
        }
    }
    std::ranges::for_each(context.commandsIn, std::ranges::sort);
}

} // namespace

Reversibility analyseReversibility(const Task& task, const H2Mutexes& h2, const State& initial, Dominance& dominance,
                                   Budget& budget) {
    UndoContext context{task, *task.facts, dominance, budget, LimitInvariants(*task.model, initial)};
    indexOperators(context);
    Reversibility reversibility{.allReversible = task.exact && task.idleIsFree && !task.turnsMatter()};
    for (const Operator& op : task.operators) {
        const bool repeats =
            task.effectOn(op, roomVar) == none &&
            std::ranges::count(reversibility.suspects, op.part, &Operator::part) >= maxSuspectsPerCommand;
        const auto states =
            task.isCommand(op) && !op.effects.empty() && !repeats ? h2.statesWhere(op.guard) : std::nullopt;
        // Once the proof has failed, the rest only collects suspects, for which a little work is enough.
        context.mostWork = context.work + (reversibility.allReversible ? maxWorkPerOperator : maxWorkPerOperator / 200);
        if (states && !isReversible(context, h2, op, *states, {})) {
            reversibility.allReversible = false;
            reversibility.suspects.push_back(&op);
        }
        if (reversibility.suspects.size() == maxSuspects || context.work > maxTotalWork) {
            reversibility.allReversible = false;
            break;
        }
    }
    return reversibility;
}

} // namespace zuul::detail::check::analysis
