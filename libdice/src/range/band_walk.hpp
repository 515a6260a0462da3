#pragma once

#include "range/coin.hpp"
#include "range/price_table.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dice::detail {

/// Visits, one at a time, every payment of a width whose price lies in a band.
class BandWalk {
public:
    /// Needs at least two coins, widest first, no two of them at the same rate.
    BandWalk(std::span<const Coin> coins, std::int64_t width);

    /// Begins again, with the payments that cost from `low` to `high`.
    void start(Wide low, Wide high);
    /// Moves to the next payment. False when there are no more in the band.
    bool next();
    /// How many of each coin the current payment has.
    [[nodiscard]] std::span<const std::int64_t> getCounts() const { return counts_; }
    /// What the current payment costs.
    [[nodiscard]] Wide getPrice() const { return price_; }

private:
    /// The choice of how many to take of one coin. The last coin has none: it pays what is left.
    struct Choice {
        Choice(const Coin& chosen, std::span<const Coin> later, PriceTable prices);

        Coin coin;
        Coin cheapestLater;
        Coin dearestLater;
        PriceTable laterPrices;
        // The later coins pay only multiples of their common divisor, so the counts that can work are `step` apart,
        // from `owed / divisor * inverse` modulo `step`.
        std::int64_t divisor = 1;
        std::int64_t step = 1;
        std::int64_t inverse = 0;

        std::int64_t owed = 0; ///< The width that the earlier coins left.
        Wide spent = 0;        ///< The price of the earlier coins.
        std::int64_t nextCount = 0;
        std::int64_t lastCount = 0;
    };

    void open(std::int64_t owed, Wide spent);

    std::int64_t width_;
    Coin lastCoin_;
    std::vector<Choice> choices_;
    std::size_t openChoices_ = 0;
    Wide low_ = 0;
    Wide high_ = 0;
    std::vector<std::int64_t> counts_;
    Wide price_ = 0;
};

} // namespace dice::detail
