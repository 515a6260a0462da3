#pragma once

#include "range/change_making.hpp"
#include "range/cost_window_search.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace dice::detail::range {

/// Enumerates every payment of an amount, cheapest first, in bounded memory.
class CheapestFirst {
public:
    /// Needs at least two coins, largest first, no two of them with the same cost per unit of value.
    CheapestFirst(std::span<const Coin> coins, std::int64_t amount);

    /// How many of each coin the next payment has, valid until the next call. Empty when there are no more.
    std::optional<std::span<const std::int64_t>> next();

private:
    std::optional<std::span<const std::int64_t>> nextInWindow();
    void startWindow();
    bool bufferWindow(Int128 high);
    [[nodiscard]] std::size_t capacity() const;

    CostWindowSearch search_;
    std::size_t coinCount_;
    Int128 costStep_;       ///< Any two payments differ in cost by a multiple of this.
    Int128 nextCost_ = 1;   ///< Where the next window begins.
    Int128 maxCost_ = 0;    ///< No payment costs more.
    Int128 windowSize_ = 1; ///< How many possible costs the current window spans.
    std::size_t returnedInWindow_ = 0;
    std::size_t returnedInAll_ = 0;
    std::vector<std::int64_t> bufferedCounts_;
    std::vector<std::pair<Int128, std::size_t>> buffered_; ///< Each payment's cost and its index in `bufferedCounts_`.
};

} // namespace dice::detail::range
