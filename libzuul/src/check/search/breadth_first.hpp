// Explicit breadth-first searches. Each costs the number of states times the moves from each, and gives up once it
// holds more than `most` states.
#pragma once

#include "check/search/search_tree.hpp"

#include <functional>

namespace zuul::detail::check::search {

/// Finds a win in the fewest moves, given the best of luck.
SearchResult findShortestWin(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                             std::size_t most);

/// Finds a shortest conformant plan: fixed commands that win whatever the dice do. It searches belief states.
SearchResult findConformantWin(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                               std::size_t most);

/// Finds the nearest dead end by building the whole state graph and searching backwards from the wins.
SearchResult findNearestDeadEnd(StateSpace& space, PackedView from, const task::CandidateActions& candidates,
                                std::size_t most);

/// Calls `visit` with the result of every move from every reachable state, until it returns false. Returns whether all
/// moves were visited.
bool visitEveryMove(StateSpace& space, PackedView from, const task::CandidateActions& candidates, std::size_t most,
                    const std::function<bool(PackedView)>& visit);

} // namespace zuul::detail::check::search
