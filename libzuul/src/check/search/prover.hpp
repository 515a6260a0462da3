// The Prover holds everything that is derived from one world, and answers questions about it with a sequential
// portfolio of methods. To find a win it tries a short greedy search, then h2 mutexes as a proof that there is none,
// then symbolic reachability, and last a greedy search that only the budget limits.
#pragma once

#include "check/analysis/dominance.hpp"
#include "check/analysis/h2_mutexes.hpp"
#include "check/search/greedy_search.hpp"
#include "check/symbolic/reachability.hpp"
#include "check/task/grounding.hpp"
#include "check/task/side_job.hpp"

namespace zuul::detail::check::search {

/// Each method can be turned off, so that tests can check every one both alone and absent.
struct Methods {
    bool grounding = true; ///< Without a task, only breadth-first search is left.
    bool tallies = true;   ///< Whether grounding tries to count the things in a place exactly.
    bool slice = true;
    bool dominance = true;
    bool heuristic = true; ///< Without one, wins are looked for breadth first.
    bool h2 = true;
    bool reversibility = true;
    bool probes = true;
    bool symbolic = true;
    bool zones = true;
    bool ahead = true;        ///< Whether symbolic reachability may start early, on a second thread.
    bool breadthFirst = true; ///< Affects only the search for dead ends.
    bool exact = true;        ///< Stands for all of the above, which make up the Prover.
    bool planner = true;      ///< See check/planner/planner.hpp.
};

enum class Effort : std::uint8_t { Quick, Thorough };

/// The most states that a quick breadth-first search may hold.
inline constexpr std::size_t quickStates = 20'000;

/// Symbolic reachability is likely to succeed with up to this many variables.
inline constexpr std::size_t fewVariables = 48;

class Prover {
public:
    /// Grounds the world, from the state `initial` with an empty trail. The model and the budget must outlive the
    /// Prover. With `usesSecondThread`, reachability() starts at once on that thread, if the task has few variables.
    Prover(const Model& model, const State& initial, const Methods& methods, Budget& budget,
           bool usesSecondThread = false);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;

    /// The world as it is searched: with its idle things fixed, and its trail as variables if that matters.
    [[nodiscard]] const Model& model() const { return model_; }
    [[nodiscard]] const State& initial() const { return initial_; }
    [[nodiscard]] const Methods& methods() const { return methods_; }
    [[nodiscard]] Budget& budget() const { return budget_; }
    [[nodiscard]] const task::ChanceOutcomes& rolls() const { return rolls_; }

    /// The portable things that model() has as fixed.
    [[nodiscard]] const std::vector<ThingId>& idleThings() const { return idleThings_; }

    /// Whether the task describes this state. A state restored from an older edition of the world may lie outside it.
    [[nodiscard]] bool covers(const State& state) const;

    /// The state space over the relevant variables. Paths and packed states belong to it unless stated otherwise.
    [[nodiscard]] StateSpace& space() { return *space_; }
    [[nodiscard]] const PackedState& start() const { return start_; }
    /// The state space over all live variables.
    [[nodiscard]] StateSpace& fullSpace() { return fullSpace_; }
    /// Like fullSpace(), and packed in the same way, but without the irrelevant ticks. A few wandering characters would
    /// otherwise give each move thousands of outcomes.
    [[nodiscard]] StateSpace& quietSpace() { return quietSpace_ ? *quietSpace_ : fullSpace_; }
    /// Like fullSpace(), with a game's generator as part of the state.
    [[nodiscard]] StateSpace withDice(const dice::Rng& rng) const {
        return {model_, rolls_, budget_, initial_, live_, rng};
    }

    /// The task over the relevant variables, or null if the world is too large to ground.
    [[nodiscard]] const Task* task() const { return task_ ? &*task_ : nullptr; }
    /// The task over all live variables, or null likewise.
    [[nodiscard]] const Task* fullTask();
    /// Requires task().
    [[nodiscard]] analysis::Dominance& dominance() { return *dominance_; }
    /// These two start from the initial state and are computed on first use. They are null if they exceed a limit.
    [[nodiscard]] const analysis::H2Mutexes* h2();
    [[nodiscard]] const symbolic::Reachability* reachability();
    [[nodiscard]] bool hasReachabilityJob() const { return reachabilityJob_.has_value(); }
    /// Whether the second thread has by now proved that there is no dead end. That depends on the speed of the
    /// threads, so it may only cut short work that is then certain to find nothing.
    [[nodiscard]] bool hasRuledOutDeadEnds() const;

    /// The actions that can change a relevant variable.
    [[nodiscard]] const task::CandidateActions& relevantActions() const { return relevantActions_; }
    /// The same, without those that dominance shows no shortest win to need.
    [[nodiscard]] const task::CandidateActions& usefulActions() const { return usefulActions_; }

    /// Finds some win, or proves that there is none.
    SearchResult findWin(PackedView from, Effort effort);
    /// Makes a quick search for a win that avoids commands with random outcomes.
    SearchResult findWinAvoidingChance(PackedView from);
    /// Finds a win in a space made by withDice().
    SearchResult findSeededWin(StateSpace& seeded, PackedView from, Effort effort);
    /// Finds a path from the start to a goal state, with the heuristic aimed at `guard`. Requires task().
    SearchResult findWayTo(const Guard& guard, const GoalTest& isGoal, Effort effort);

private:
    void buildTask(bool usesSecondThread);
    SearchResult findLongWin(PackedView from);
    [[nodiscard]] std::size_t quickEffort() const;
    [[nodiscard]] SearchProblem winProblem(const StateSpace& space, std::size_t effort) const;
    [[nodiscard]] bool h2RulesOutWin(PackedView from);
    SearchResult findWinSymbolically(PackedView from);
    std::unique_ptr<symbolic::Reachability> reachabilityFrom(const State& state, Budget& budget) const;

    std::vector<ThingId> idleThings_;
    std::optional<Model> adapted_;
    const Model& model_;
    State initial_;
    Methods methods_;
    Budget& budget_;
    task::ChanceOutcomes rolls_;
    std::vector<VarId> live_;
    StateSpace fullSpace_;

    std::optional<Facts> facts_;
    std::optional<task::DecisionForest> forest_;
    std::optional<Task> task_;
    std::optional<Task> fullTask_;
    std::optional<analysis::Dominance> dominance_;
    std::unique_ptr<Heuristic> heuristic_; ///< Estimates the distance to a win.
    std::optional<Model> quietModel_;      ///< The model without the irrelevant ticks.
    std::optional<StateSpace> quietSpace_;
    std::optional<StateSpace> space_;
    PackedState start_;
    task::CandidateActions relevantActions_;
    task::CandidateActions usefulActions_;
    task::CandidateActions promisingActions_; ///< Omits dropping things. Empty if there is a load limit.

    // The outer optional is empty until the first use.
    std::optional<std::optional<analysis::H2Mutexes>> h2_;
    std::optional<std::unique_ptr<symbolic::Reachability>> reachability_;
    /// It reads the members above, so it must be destroyed first.
    std::optional<task::SideJob<std::unique_ptr<symbolic::Reachability>>> reachabilityJob_;
};

} // namespace zuul::detail::check::search

namespace zuul::detail::check {
using search::Effort, search::GoalTest, search::Move, search::PackedState, search::PackedView, search::Path,
    search::Prover, search::SearchResult, search::SearchStatus, search::StateSpace;
} // namespace zuul::detail::check
