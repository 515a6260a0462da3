// What to say when a range has no roll.
#pragma once

#include <dice/solver.hpp>

#include <string>
#include <vector>

namespace devdice {

/// Other options, and the first roll that they find.
struct Alternative {
    std::string flags;    ///< The options as `devdice range` takes them.
    std::string menuName; ///< The same, as the options menu has them.
    dice::Roll roll;
    std::vector<int> sizes; ///< The dice at hand under those options.
};

/// The smallest changes to the options that find a roll.
std::vector<Alternative> findAlternatives(const dice::Range& range, const dice::SolverOptions& options);

/// The first roll of each nearest range that has one.
std::vector<dice::Roll> findNearestRolls(const dice::Range& range, const dice::SolverOptions& options);

/// Where the user sets options.
enum class Controls { Flags, Menu };

/// Says that there is no roll, and prints the alternatives and the nearest ranges.
void printNoRoll(const dice::Range& range, const dice::SolverOptions& options, Controls controls);

} // namespace devdice
