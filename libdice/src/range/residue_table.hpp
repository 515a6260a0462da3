#pragma once

#include "range/change_making.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dice::detail::range {

/// The most entries in the tables of one search, which keeps them near 20 MB. Only sizes that are both in the hundreds
/// and close together come near it, when they are sorted by spread.
inline constexpr std::size_t maxMixingEntries = 500'000;

/// The minimum cost of paying an amount exactly with some coins, for every amount up to a bound.
class ResidueTable {
public:
    /// Needs at least one coin. Throws LimitError if its entries and `entriesElsewhere` would pass maxMixingEntries.
    ResidueTable(std::span<const Coin> coins, std::int64_t maxAmount, std::size_t entriesElsewhere = 0);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }

    /// Empty if the coins cannot pay the amount.
    [[nodiscard]] std::optional<Int128> minCost(std::int64_t amount) const;

private:
    static constexpr std::size_t none = SIZE_MAX;

    /// An amount whose cheapest payment has no base coin.
    struct Entry {
        std::int64_t amount;
        std::int64_t surcharge; ///< Its cost, minus that of as many base coins as fit in it.
        std::size_t smaller;    ///< The next smaller entry with the same residue, or `none`.
    };

    [[nodiscard]] bool isImprovedBy(std::int64_t amount, std::int64_t cost) const;

    Coin baseCoin_; ///< The coin with the lowest cost per unit of value.
    std::vector<Entry> entries_;
    std::vector<std::size_t> largestEntry_; ///< By residue modulo the base coin's value: an index, or `none`.
};

} // namespace dice::detail::range
