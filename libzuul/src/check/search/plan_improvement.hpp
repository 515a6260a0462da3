// Plan improvement: makes a winning path shorter, and less dependent on luck.
#pragma once

#include "check/search/prover.hpp"

namespace zuul::detail::check::search {

/// In a world of up to this many full states, the walkthrough is always proved shortest.
inline constexpr std::size_t maxShortestStates = 1'000'000;

/// The indices of the steps at which bad luck could keep the same commands from reaching the goal.
std::vector<std::size_t> listLuckySteps(StateSpace& space, PackedView from, const Path& path, const GoalTest& goal);

/// Removes every step and detour that the win does not need.
Path trimWin(StateSpace& space, PackedView from, const SearchResult& win);

struct BestWin {
    Path path{};
    bool shortest = false;
};

/// Looks for a better win than `win`: first of all one that needs no luck, and then the shortest.
BestWin improveWin(Prover& prover, PackedView from, const Path& win, Effort effort);

} // namespace zuul::detail::check::search
