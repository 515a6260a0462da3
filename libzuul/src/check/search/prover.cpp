#include "check/search/prover.hpp"

#include "check/search/breadth_first.hpp"
#include "check/search/ff_heuristic.hpp"
#include "check/task/ground_actions.hpp"
#include "check/task/idle_things.hpp"

namespace zuul::detail::check::search {
namespace {

/// The effort that symbolic reachability gets for each state of the budget. The default comes to about ten seconds.
constexpr std::uint64_t symbolicEffortPerState = 600;

constexpr std::string_view reachabilityPhase = "finding every reachable state";

/// A win that is guessed to take this many moves is first looked for breadth first.
constexpr std::size_t longWinMoves = 100;

/// The model to search, or nothing if the world's own will do.
std::optional<Model> adaptForSearch(const Model& model, const std::vector<ThingId>& idleThings) {
    if (idleThings.empty() && !task::Trail::matters(model)) {
        return std::nullopt;
    }
    Model adapted = model;
    for (const ThingId thing : idleThings) {
        adapted.things[thing].fixed = true;
    }
    if (task::Trail::matters(model)) {
        task::Trail::addTo(adapted);
    }
    return adapted;
}

State withEmptyTrail(const Model& model, const State& state) {
    const std::optional<task::Trail> trail = task::Trail::of(model);
    return trail ? trail->extend(state, {}, {}) : state;
}

/// The model without the every-turn rules that are irrelevant, or nothing if it has none.
std::optional<Model> withoutIdleTicks(const Model& model, const Task& task) {
    std::vector<RuleId> rules;
    for (PartId part = 0; part < task.parts.size(); ++part) {
        if (!task.of(part).empty()) {
            rules.insert(rules.end(), task.parts[part].rules.begin(), task.parts[part].rules.end());
        }
    }
    if (!task.exact || rules == model.everyTurnRules) {
        return std::nullopt;
    }
    Model quiet = model;
    quiet.everyTurnRules = std::move(rules);
    return quiet;
}

/// Takes irrelevant things out of play, so that no search tries commands on them.
State withoutDecoys(State state, const Task& task) {
    for (ThingId thing = 0; thing < task.model->things.size(); ++thing) {
        if (task.facts->isLive(locationVar(thing)) && !std::ranges::binary_search(task.variables, locationVar(thing))) {
            state.set(locationVar(thing), nowhere);
        }
    }
    return state;
}

bool onlyPutsDown(const Task& task, const Operator& op) {
    const Action& action = task.parts[op.part].action;
    return action.verb == verbId(BuiltIn::Release) && op.effects.size() == 1 &&
           task.effectOn(op, locationVar(action.first)) != none;
}

} // namespace

Prover::Prover(const Model& model, const State& initial, const Methods& methods, Budget& budget, bool usesSecondThread)
    : idleThings_(task::listIdleThingsToFix(model, initial)), adapted_(adaptForSearch(model, idleThings_)),
      model_(adapted_ ? *adapted_ : model), initial_(withEmptyTrail(model_, initial)), methods_(methods),
      budget_(budget), rolls_(task::findChanceOutcomes(model_, budget)),
      live_(task::listLiveVariables(model_, initial_)), fullSpace_(model_, rolls_, budget, initial_, live_) {
    budget.begin("learning the rules");
    facts_ = methods.grounding && !task::Trail::matters(model_) ? Facts::list(model_, initial_, live_) : std::nullopt;
    forest_ = facts_ ? task::groundWorld(model_, *facts_, initial_, rolls_, methods.tallies, budget) : std::nullopt;
    if (forest_) {
        buildTask(usesSecondThread);
    } else {
        space_.emplace(model_, rolls_, budget, initial_, live_);
    }
    start_ = space_->pack(initial_);
}

void Prover::buildTask(bool usesSecondThread) {
    const Task& task = task_.emplace(task::buildRelevantTask(*forest_, methods_.slice, budget_));
    if (usesSecondThread && methods_.ahead && methods_.symbolic && task.exact &&
        task.variables.size() <= fewVariables) {
        reachabilityJob_.emplace(budget_, [this](Budget& budget) { return reachabilityFrom(initial_, budget); });
    }
    quietModel_ = withoutIdleTicks(model_, task);
    if (quietModel_) {
        quietSpace_.emplace(*quietModel_, rolls_, budget_, initial_, live_);
    }
    space_.emplace(quietModel_ ? *quietModel_ : model_, rolls_, budget_, withoutDecoys(initial_, task), task.variables);
    dominance_.emplace(task, budget_);
    std::vector<bool> useless; // One for each operator.
    for (PartId part = 0; part < task.parts.size(); ++part) {
        int useful = 0; // Once a command has a few useful operators, the rest are not worth the cost of asking.
        for (const Operator& op : task.of(part)) {
            useless.push_back(methods_.dominance && useful < 4 && dominance_->isUseless(op));
            useful += useless.back() ? 0 : 1;
        }
    }
    const auto isUseful = [&](const Operator& op) {
        return !useless[static_cast<std::size_t>(&op - task.operators.data())];
    };
    relevantActions_ = task::listCandidateActions(task, [](const Operator&) { return true; });
    usefulActions_ = task::listCandidateActions(task, isUseful);
    if (std::ranges::none_of(task.operators, [](const Operator& op) { return op.limit.lifted != none; })) {
        promisingActions_ =
            task::listCandidateActions(task, [&](const Operator& op) { return !onlyPutsDown(task, op); });
    }
    if (methods_.heuristic) {
        heuristic_ = std::make_unique<FfHeuristic>(task, listWinningGuards(task), isUseful);
    }
}

bool Prover::covers(const State& state) const {
    for (VarId variable = 0; variable < state.values().size(); ++variable) {
        const Value value = state.values()[variable];
        const bool fits =
            std::ranges::binary_search(live_, variable)
                ? !facts_ || facts_->find(variable, value) != none
                : model_.variables[variable].kind != Variable::Kind::Location || value == initial_.values()[variable];
        if (!fits) {
            return false;
        }
    }
    // Operators that apply only where an ending holds were removed, unless an ending held in the initial state.
    return !task_ || task_->mayEndInitially || !task::mayEndAt(model_, state, rolls_);
}

const Task* Prover::fullTask() {
    if (forest_ && !fullTask_) {
        fullTask_ = task::buildFullTask(*forest_, budget_);
    }
    return fullTask_ ? &*fullTask_ : nullptr;
}

const analysis::H2Mutexes* Prover::h2() {
    if (!h2_) {
        h2_.emplace(task_ && methods_.h2 ? analysis::H2Mutexes::compute(*task_, task_->factsOf(initial_), budget_)
                                         : std::nullopt);
    }
    return *h2_ ? &**h2_ : nullptr;
}

std::unique_ptr<symbolic::Reachability> Prover::reachabilityFrom(const State& state, Budget& budget) const {
    if (!task_ || !methods_.symbolic) {
        return nullptr;
    }
    budget.begin(reachabilityPhase);
    return symbolic::Reachability::compute(*task_, state, methods_.zones,
                                           budget.allow(allStates, 1) * symbolicEffortPerState, budget);
}

const symbolic::Reachability* Prover::reachability() {
    if (reachabilityJob_) {
        budget_.begin(reachabilityPhase);
        return reachabilityJob_->await(budget_).get();
    }
    if (!reachability_) {
        reachability_ = reachabilityFrom(initial_, budget_);
    }
    return reachability_->get();
}

bool Prover::hasRuledOutDeadEnds() const {
    const std::unique_ptr<symbolic::Reachability>* result = reachabilityJob_ ? reachabilityJob_->peek() : nullptr;
    return result != nullptr && *result != nullptr && !(*result)->hasDeadEnd();
}

std::size_t Prover::quickEffort() const {
    return 2'000 + (100 * model_.rooms.size());
}

SearchProblem Prover::winProblem(const StateSpace& space, std::size_t effort) const {
    return {
        .isGoal = space.winTest(), .candidates = &usefulActions_, .promising = &promisingActions_, .effort = effort};
}

bool Prover::h2RulesOutWin(PackedView from) {
    if (!task_ || !methods_.h2) {
        return false;
    }
    const bool atStart = std::ranges::equal(from, start_);
    const std::optional<analysis::H2Mutexes> own =
        atStart ? std::nullopt : analysis::H2Mutexes::compute(*task_, task_->factsOf(space_->enter(from)), budget_);
    const analysis::H2Mutexes* reached = atStart ? h2() : own ? &*own : nullptr;
    return reached != nullptr && std::ranges::none_of(task_->operators, [&](const Operator& op) {
               return task_->wins(op) && reached->statesWhere(op.guard);
           });
}

/// The last resort: symbolic reachability either refutes the win, or prunes the dead ends from an unbounded search.
SearchResult Prover::findWinSymbolically(PackedView from) {
    const bool atStart = std::ranges::equal(from, start_);
    const std::unique_ptr<symbolic::Reachability> own =
        atStart ? nullptr : reachabilityFrom(State(space_->enter(from)), budget_);
    const symbolic::Reachability* reachable = atStart ? reachability() : own.get();
    if (reachable != nullptr && !reachable->initialCanWin()) {
        return {SearchStatus::Impossible};
    }
    budget_.begin("looking for a win");
    if (!heuristic_) {
        return findShortestWin(*space_, from, usefulActions_, allStates);
    }
    SearchProblem problem = winProblem(*space_, allStates);
    if (reachable != nullptr) {
        problem.isDeadEnd = [&](PackedView state) {
            return reachable->isDeadEnd([&](VarId variable) { return space_->valueIn(state, variable); });
        };
    }
    return searchGreedily(*space_, *task_, *heuristic_, from, problem);
}

/// Greedy search evaluates the heuristic at least once a move, and each evaluation costs about as much as the rest of
/// the win is long. A long win in a narrow world, such as a corridor, is found in linear time breadth first. That
/// search gets a small share of what the greedy one would cost.
SearchResult Prover::findLongWin(PackedView from) {
    constexpr std::size_t turnsPerState = 16;
    if (!heuristic_ || task_->operators.size() < longWinMoves) {
        return {};
    }
    const std::optional<Estimate> estimate = heuristic_->estimate(task_->factsOf(space_->enter(from)));
    return estimate && estimate->moves >= longWinMoves
               ? findShortestWin(*space_, from, usefulActions_, estimate->moves * heuristic_->cost() / turnsPerState)
               : SearchResult{};
}

SearchResult Prover::findWin(PackedView from, Effort effort) {
    if (SearchResult result = findLongWin(from); !result.gaveUp()) {
        return result;
    }
    // Without a heuristic the proofs run first, which is how the tests exercise them on small worlds.
    SearchResult result = heuristic_
                              ? searchGreedily(*space_, *task_, *heuristic_, from, winProblem(*space_, quickEffort()))
                              : SearchResult{};
    if (result.gaveUp() && h2RulesOutWin(from)) {
        return {SearchStatus::Impossible};
    }
    if (result.gaveUp() && effort == Effort::Thorough) {
        return findWinSymbolically(from);
    }
    return heuristic_ ? result : findShortestWin(*space_, from, usefulActions_, quickStates);
}

SearchResult Prover::findWinAvoidingChance(PackedView from) {
    if (!heuristic_) {
        return {};
    }
    FfHeuristic heuristic(*task_, listWinningGuards(*task_),
                          [&](const Operator& op) { return !op.byChance || !task_->isCommand(op); });
    SearchProblem problem = winProblem(*space_, quickEffort());
    problem.avoidsChance = true;
    return searchGreedily(*space_, *task_, heuristic, from, problem);
}

SearchResult Prover::findSeededWin(StateSpace& seeded, PackedView from, Effort effort) {
    if (!heuristic_) {
        return effort == Effort::Quick ? SearchResult{} : findShortestWin(seeded, from, {}, allStates);
    }
    SearchProblem problem = winProblem(seeded, quickEffort() * 4);
    if (SearchResult result = searchGreedily(seeded, *task_, *heuristic_, from, problem); result.found()) {
        return result;
    }
    // A command that changes nothing may still advance the generator, so now every command is tried.
    const task::CandidateActions everything;
    problem.candidates = &everything;
    problem.effort = effort == Effort::Quick ? quickEffort() : allStates;
    return searchGreedily(seeded, *task_, *heuristic_, from, problem);
}

SearchResult Prover::findWayTo(const Guard& guard, const GoalTest& isGoal, Effort effort) {
    if (isGoal(start_)) {
        return {SearchStatus::Found};
    }
    FfHeuristic heuristic(*task_, {guard}, [](const Operator&) { return true; });
    return searchGreedily(*space_, *task_, heuristic, start_,
                          {.isGoal = isGoal,
                           .candidates = &relevantActions_,
                           .promising = &promisingActions_,
                           .effort = effort == Effort::Quick ? quickEffort() : allStates});
}

} // namespace zuul::detail::check::search
