#pragma once

#include "check/planner/simulator.hpp"

namespace zuul::detail::check::planner {

struct FatalMove {
    Attempt attempt{}; ///< It ends in a state from which the relaxation shows that no play wins.
    /// The length of a win from just before its last command, if one was found.
    std::optional<std::size_t> winBefore{};
};

/// Looks for a dead end: first one command off the win, and then along random walks. Finding none proves nothing.
/// `expansions` bounds each search for a win from just before a dead end.
std::optional<FatalMove> findFatalMove(const Problem& problem, const Attempt& win, std::uint64_t expansions,
                                       Budget& budget);

} // namespace zuul::detail::check::planner
