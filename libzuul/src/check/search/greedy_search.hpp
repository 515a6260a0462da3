#pragma once

#include "check/search/heuristic.hpp"
#include "check/search/search_tree.hpp"

namespace zuul::detail::check::search {

struct SearchProblem {
    GoalTest isGoal{};
    const task::CandidateActions* candidates = nullptr;
    /// Other actions lead to the second open list, unless the heuristic prefers them.
    const task::CandidateActions* promising = nullptr;
    /// Prunes states that are known to be dead ends. It may be empty.
    GoalTest isDeadEnd{};
    /// Skips the commands that have more chance outcomes than idling has.
    bool avoidsChance = false;
    /// The most states to evaluate.
    std::size_t effort = allStates;
};

/// Finds a path of at least one move to the goal, not necessarily the shortest. It prunes only proved dead ends, so
/// running out of states proves that there is no path.
SearchResult searchGreedily(StateSpace& space, const Task& task, Heuristic& heuristic, PackedView from,
                            const SearchProblem& problem);

} // namespace zuul::detail::check::search
