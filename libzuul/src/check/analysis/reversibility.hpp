#pragma once

#include "check/analysis/dominance.hpp"
#include "check/analysis/h2_mutexes.hpp"

namespace zuul::detail::check::analysis {

struct Reversibility {
    /// No move can spoil a game that could still be won, so a winnable world has no dead end.
    bool allReversible = false;
    /// The first few operators that were not proved reversible. They show where to look for a dead end.
    std::vector<const Operator*> suspects{};
};

/// `h2` must have been computed from `initial`.
Reversibility analyseReversibility(const Task& task, const H2Mutexes& h2, const State& initial, Dominance& dominance,
                                   Budget& budget);

} // namespace zuul::detail::check::analysis
