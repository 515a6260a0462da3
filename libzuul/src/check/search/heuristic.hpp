// To add a heuristic, derive from Heuristic in a file beside ff_heuristic.cpp, and create it in Prover::buildTask(). It
// then guides every search for a win but findWinAvoidingChance(), which like findWayTo() makes its own FfHeuristic.
#pragma once

#include "check/task/task.hpp"

namespace zuul::detail::check::search {

/// A heuristic value, compared field by field. A milestone is any step other than walking, or picking a thing up
/// under a load limit. A heuristic that has only one number puts it in `milestones`.
struct Distance {
    std::size_t milestones = 0; ///< The milestones still to come.
    double fetches = 0;         ///< The things to pick up before the nearest milestone.
    double walk = 0;            ///< The moves to the first of those things, or else to that milestone.

    auto operator<=>(const Distance&) const = default;
};

struct Estimate {
    Distance distance{};
    Action next{};         ///< The preferred action, whose successors are tried first. By default idling is preferred.
    std::size_t moves = 0; ///< A guess at the number of moves to the goal, or 0 if there is none.
};

class Heuristic {
public:
    virtual ~Heuristic() = default;

    /// Evaluates a state, given as by Task::factsOf(). The value need not be admissible, but the search takes an
    /// empty result as a proof that the goal is unreachable.
    virtual std::optional<Estimate> estimate(const FactList& from) = 0;
    /// The cost of one evaluation, in the units of Budget::spend().
    [[nodiscard]] virtual std::size_t cost() const = 0;
};

} // namespace zuul::detail::check::search
