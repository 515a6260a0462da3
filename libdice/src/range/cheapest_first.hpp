#pragma once

#include "range/band_walk.hpp"
#include "range/coin.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace dice::detail {

/// Every payment of a width, cheapest first, in bounded memory.
class CheapestFirst {
public:
    /// Needs at least two coins, widest first, no two of them at the same rate.
    CheapestFirst(std::span<const Coin> coins, std::int64_t width);

    /// How many of each coin the next payment has, valid until the next call. Empty when there are no more.
    std::optional<std::span<const std::int64_t>> next();

private:
    std::optional<std::span<const std::int64_t>> nextInBand();
    void startBand();
    bool holdBand(Wide high);
    [[nodiscard]] std::size_t capacity() const;

    BandWalk walk_;
    std::size_t coinCount_;
    Wide priceStep_;      ///< Any two payments differ in price by a multiple of this.
    Wide nextPrice_ = 1;  ///< Where the next band begins.
    Wide priceBound_ = 0; ///< No payment costs more.
    Wide bandPrices_ = 1; ///< How many possible prices the current band spans.
    std::size_t givenInBand_ = 0;
    std::size_t givenInAll_ = 0;
    std::vector<std::int64_t> heldCounts_;
    std::vector<std::pair<Wide, std::size_t>> held_; ///< Each payment's price and its place in `heldCounts_`.
};

} // namespace dice::detail
