#pragma once

#include "range/change_making.hpp"
#include "range/residue_table.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace dice::detail::range {

/// Enumerates every payment of an amount whose cost lies in a window, in no particular order.
class CostWindowSearch {
public:
    /// Needs at least two coins, largest first, no two of them with the same cost per unit of value.
    CostWindowSearch(std::span<const Coin> coins, std::int64_t amount);

    /// Begins again, with the payments that cost from `low` to `high`.
    void start(Int128 low, Int128 high);
    /// Moves to the next payment. False when there are no more in the window.
    bool next();
    /// How many of each coin the current payment has.
    [[nodiscard]] std::span<const std::int64_t> getCounts() const { return counts_; }
    /// What the current payment costs.
    [[nodiscard]] Int128 getCost() const { return cost_; }

private:
    /// One level of the search: how many to take of one coin. The last coin has no level, since it pays what is left.
    struct Level {
        Level(const Coin& chosen, std::span<const Coin> later, ResidueTable costs);

        Coin coin;
        Coin cheapestLater;
        Coin dearestLater;
        ResidueTable laterCosts;
        // The later coins can pay only multiples of their greatest common divisor. So this coin's count must be
        // congruent to `owed / divisor * inverse` modulo `step`.
        std::int64_t divisor = 1;
        std::int64_t step = 1;
        std::int64_t inverse = 0;

        std::int64_t owed = 0; ///< The amount that the earlier coins left to pay.
        Int128 spent = 0;      ///< The cost of the earlier coins.
        std::int64_t nextCount = 0;
        std::int64_t lastCount = 0;
    };

    /// Descends to the next level, unless none of its counts can lead to a payment in the window.
    void descend(std::int64_t owed, Int128 spent);

    std::int64_t amount_;
    Coin lastCoin_;
    std::vector<Level> levels_;
    std::size_t depth_ = 0;
    Int128 low_ = 0;
    Int128 high_ = 0;
    std::vector<std::int64_t> counts_;
    Int128 cost_ = 0;
};

} // namespace dice::detail::range
