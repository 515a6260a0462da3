#pragma once

#include "check/planner/simulator.hpp"
#include "check/task/chance_outcomes.hpp"

namespace zuul::detail::check::planner {

/// The steps of an attempt at which other dice can give another state. The opening of a new game counts as step 0.
std::vector<std::size_t> listChancySteps(const Problem& problem, const Attempt& attempt,
                                         const task::ChanceOutcomes& rolls, Budget& budget);

/// The steps of a win at which other dice were seen to spoil it. The list is empty only if it wins with any dice.
std::vector<std::size_t> listLuckySteps(const Problem& problem, const Attempt& win, const task::ChanceOutcomes& rolls,
                                        Budget& budget);

} // namespace zuul::detail::check::planner
