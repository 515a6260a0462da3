// Checks a world with the planner and the relaxation, which need no grounding. They can find a win and a dead end, and
// prove some worlds unwinnable, but cannot prove that a win is shortest or that there is no dead end.
#pragma once

#include "check/planner/planner.hpp"

#include <zuul/world.hpp>

namespace zuul::detail::check::report {

/// A world with this many every-turn rules that change the state is given to the planner first. One is enough if
/// the world counts the things in a place, which grounding cannot follow exactly.
inline constexpr std::size_t manyTicks = 10;

/// Whether exact methods are likely to take long and then fail, so that the planner should go first.
bool isTangled(const Model& model);

/// Fills in what it proves of the verdict and, with `wantsDeadEnds`, of dead ends and warnings. If it finds no win, it
/// notes how far it got. If the budget throws Stopped, the report keeps what has been proved.
void checkByPlanning(const World& world, const CheckOptions& options, bool wantsDeadEnds, Budget& budget,
                     CheckReport& report);

} // namespace zuul::detail::check::report
