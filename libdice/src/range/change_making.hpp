// Finding the rolls for a range is the change-making problem.
//
// A die of S faces widens a roll's range by S-1 whatever else is rolled, and adding a constant moves the range
// anywhere. So each size is a coin worth S-1, and the range's width is the amount to pay. A payment is a count of each
// coin that adds up to the amount exactly. Each coin also has a cost, chosen so that listing the payments from the
// cheapest lists the rolls in the order that the caller asked for.
#pragma once

#include <dice/solver.hpp>

#include <cstdint>
#include <vector>

namespace dice::detail::range {

/// Holds a range's width times the square of a die's size, with room to spare.
__extension__ using Int128 = __int128;

/// The most that the number of sizes times their sum may be for mixed rolls, since time and memory grow with that
/// product. It admits d2 to d100 at once. Non-standard sizes count, and sizes too large for the range do not.
inline constexpr std::int64_t maxMixingWork = 500'000;

struct Coin {
    std::int64_t value; ///< The die's size minus one.
    std::int64_t cost;  ///< What one such die adds to the figure that rolls are sorted by.
};

/// The cost per unit of value of `a` minus that of `b`, multiplied by both values to keep it whole.
constexpr std::int64_t unitCostGap(const Coin& a, const Coin& b) {
    return (a.cost * b.value) - (b.cost * a.value);
}

constexpr bool hasLowerUnitCost(const Coin& a, const Coin& b) {
    return unitCostGap(a, b) < 0;
}

/// A range and the solver's options, restated as coins.
struct ChangeProblem {
    /// Throws Error for a bad list of sizes, and LimitError past maxMixingWork.
    ChangeProblem(const Range& wanted, const SolverOptions& options);

    Range range;
    RollOrder order;
    std::vector<int> sizes;  ///< Every allowed size, smallest first.
    std::vector<Coin> coins; ///< The sizes that fit in the range, largest first.
    bool mixes = false;      ///< Whether mixing is allowed and there are two coins to mix.
    bool negates = false;    ///< Whether negated rolls are wanted and there are dice to negate.
};

} // namespace dice::detail::range
