// An opening is a state in which play can begin. A world has one, unless its `at_start` rules depend on chance.
#pragma once

#include "check/task/chance_outcomes.hpp"

#include <dice/rng.hpp>

namespace zuul::detail::check::task {

/// The most ways in which chance may decide the `at_start` rules, if the checker is to follow them all.
inline constexpr std::size_t maxOpeningCourses = 10'000;

struct Openings {
    std::vector<State> states{}; ///< No two are equal.
    std::vector<RuleId> fired{}; ///< The rules that fire on the way to any of them.
    bool isWhole = true;         ///< False past maxOpeningCourses.
};

Openings listOpenings(const Model& model, const ChanceOutcomes& rolls, Budget& budget);

/// The opening of a game whose dice are these. They are left as the game's first turn finds them.
State openWith(const Model& model, dice::Rng& rng);

} // namespace zuul::detail::check::task
