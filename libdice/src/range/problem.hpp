#pragma once

#include "range/coin.hpp"

#include <dice/solver.hpp>

#include <cstdint>
#include <vector>

namespace dice::detail {

/// A range and its options as a question about coins.
struct Problem {
    /// Throws for a bad list of sizes, and past maxMixingWork.
    Problem(const Range& wanted, const SolverOptions& options);

    Range range;
    RollOrder order;
    std::vector<int> sizes;  ///< Every size in force, smallest first.
    std::vector<Coin> coins; ///< Those that fit in the range, widest first, priced for the order.
    bool mixes = false;      ///< Whether mixing is allowed and there are two coins to mix.
    bool negates = false;    ///< Whether twins are wanted and the rolls have dice.
};

} // namespace dice::detail
