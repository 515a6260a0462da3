// Finds what can still come into play. The h2 mutexes, or in a large world the delete relaxation, give a superset. A
// small world is then searched breadth first for the exact answer.
#include "check/report/diagnostics.hpp"

#include "check/search/breadth_first.hpp"
#include "check/search/ff_heuristic.hpp"
#include "check/task/openings.hpp"

namespace zuul::detail::check::report {
namespace {

/// The h2 mutexes are nearly always exact here, so only a small world is worth searching to be sure.
constexpr std::size_t maxCoverageStates = 100'000;
constexpr std::uint64_t maxCoverageWork = 4'000'000;

/// Counts a room as entered if one of its Enter rules fires, even if the player is sent on in the same turn.
void noteRoomsPassed(const Model& model, Coverage& coverage) {
    for (RoomId id = 0; id < model.rooms.size(); ++id) {
        for (const RuleId rule : model.rooms[id].enterRules) {
            coverage.rooms[id] = coverage.rooms[id] || coverage.rules[rule];
        }
    }
}

std::optional<Coverage> findExactCoverage(Prover& prover, PackedView from) {
    const Model& model = prover.model();
    StateSpace& fullSpace = prover.fullSpace();
    Coverage coverage(model);
    coverage.exact = true;
    coverage.note(model, fullSpace.enter(from));
    const std::uint64_t lastWork = prover.budget().work() + maxCoverageWork;
    const bool isWhole = search::visitEveryMove(fullSpace, from, {}, maxCoverageStates, [&](PackedView state) {
        coverage.note(fullSpace.fired());
        coverage.rooms[static_cast<RoomId>(fullSpace.valueIn(state, roomVar))] = true;
        for (ThingId thing = 0; thing < model.things.size(); ++thing) {
            coverage.things[thing] = coverage.things[thing] || isHeld(fullSpace.valueIn(state, locationVar(thing)));
        }
        if (fullSpace.hasEnded(state)) {
            coverage.endings[static_cast<std::size_t>(fullSpace.valueIn(state, endingVar) - 1)] = true;
        }
        return prover.budget().work() < lastWork;
    });
    return isWhole ? std::optional(coverage) : std::nullopt;
}

void noteFact(const Facts& facts, FactId fact, Coverage& coverage) {
    const VarId variable = facts.variableOf(fact);
    const Value value = facts.valueOf(fact);
    if (variable == roomVar) {
        coverage.rooms[static_cast<RoomId>(value)] = true;
    } else if (variable == endingVar && value > 0) {
        coverage.endings[static_cast<std::size_t>(value - 1)] = true;
    } else if (facts.thingOf(variable) != none && isHeld(value)) {
        coverage.things[facts.thingOf(variable)] = true;
    }
}

/// An upper bound on the number of states that consist of these facts.
double countCombinations(const Task& task, const analysis::FactSet& facts) {
    double product = 1;
    for (const VarId variable : task.variables) {
        const FactList all = task.facts->domainOf(variable);
        product *= variable == endingVar
                       ? 1
                       : static_cast<double>(std::ranges::count_if(all, [&](FactId fact) { return facts.has(fact); }));
    }
    return product;
}

} // namespace

void Coverage::note(const Model& model, const State& state) {
    rooms[state.room()] = true;
    for (ThingId thing = 0; thing < model.things.size(); ++thing) {
        things[thing] = things[thing] || isHeld(state.placeOf(thing));
    }
}

void Coverage::note(const std::vector<RuleId>& fired) {
    for (const RuleId rule : fired) {
        rules[rule] = true;
    }
}

std::optional<Coverage> findCoverage(Prover& prover, PackedView fullFrom) {
    const Model& model = prover.model();
    const Task* task = prover.fullTask();
    std::optional<Coverage> coverage;
    bool isSmall = true;
    if (task != nullptr) {
        const Facts& facts = *task->facts;
        const State& state = prover.fullSpace().enter(fullFrom);
        coverage.emplace(model).note(model, state);
        coverage->note(task->ungroundedRules);
        const FactList from = task->factsOf(state);
        analysis::FactSet reached(facts.size(), from);
        const std::optional<analysis::H2Mutexes> h2 = analysis::H2Mutexes::compute(*task, from, prover.budget());
        std::optional<search::FfHeuristic> relaxed;
        if (!h2) {
            relaxed.emplace(*task, std::vector<Guard>{}, nullptr).estimate(from);
        }
        for (std::size_t index = 0; index < task->operators.size(); ++index) {
            const Operator& op = task->operators[index];
            if (h2 ? h2->statesWhere(op.guard).has_value() : relaxed->wasReached(index)) {
                coverage->note(op.fired);
                reached.add(op.effects);
            }
        }
        for (FactId fact = reached.next(0, facts.size()); fact < facts.size();
             fact = reached.next(fact + 1, facts.size())) {
            noteFact(facts, fact, *coverage);
        }
        isSmall = countCombinations(*task, reached) <= maxCoverageStates;
    }
    if (std::optional<Coverage> exact = isSmall ? findExactCoverage(prover, fullFrom) : std::nullopt) {
        coverage = std::move(exact);
    }
    if (coverage) {
        if (!model.startRules.empty()) {
            coverage->note(model, State(model));
            coverage->note(task::listOpenings(model, prover.rolls(), prover.budget()).fired);
        }
        noteRoomsPassed(model, *coverage);
        for (const ThingId thing : prover.idleThings()) {
            coverage->things[thing] = coverage->rooms[roomAt(prover.initial().placeOf(thing))];
        }
    }
    return coverage;
}

} // namespace zuul::detail::check::report
