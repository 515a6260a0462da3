// The planner finds wins in worlds that are too tangled to ground. It proves nothing by failing.
//
// A greedy search walks into traps that the relaxation hides, and no single order of search gets out of them all. So
// the planner makes many short dives (see dive.hpp), and keeps an archive, as Go-Explore does: for each atom, the best
// attempt that ends with it. Each dive starts from a part of the best attempt, or from an atom that has seldom been
// seen. Some first aim for moves that have seldom been possible, one at a time, and only then for the win. Some
// take a random set of milestones as side goals, which leads through puzzles that the relaxation thinks needless.
//
// Two such searches, with different strategies, run side by side. The one that wins with less work counts, and not the
// one that wins sooner, so the answer is the same on every run.
#pragma once

#include "check/planner/simulator.hpp"

namespace zuul::detail::check::planner {

struct Outcome {
    bool isWon = false;
    /// The win, or else the attempt with the shortest relaxed plan left.
    Attempt attempt{};
};

/// A state of a budget allows each search as much work as playing this many turns.
inline constexpr std::uint64_t turnsPerState = 32;

/// Each of the two searches does the work that so many `states` allow. If the budget throws Stopped, `outcome` holds
/// the best that was found by then.
void searchForWin(const Problem& problem, std::uint64_t states, Budget& budget, Outcome& outcome);

} // namespace zuul::detail::check::planner
