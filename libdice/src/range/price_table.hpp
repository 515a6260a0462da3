#pragma once

#include "range/coin.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dice::detail {

/// The most entries in the tables of one search, which keeps them near 20 MB. Only sizes that are both in the hundreds
/// and close together come near it, when they are sorted by spread.
inline constexpr std::size_t maxMixingEntries = 500'000;

/// The lowest price at which some coins pay a width exactly, for every width up to a bound.
class PriceTable {
public:
    /// Needs at least one coin. Throws LimitError if its entries and `entriesElsewhere` would pass maxMixingEntries.
    PriceTable(std::span<const Coin> coins, std::int64_t maxWidth, std::size_t entriesElsewhere = 0);

    [[nodiscard]] std::size_t entries() const { return corners_.size(); }

    /// Empty if the coins cannot pay the width.
    [[nodiscard]] std::optional<Wide> lowestPrice(std::int64_t width) const;

private:
    static constexpr std::size_t none = SIZE_MAX;

    /// A width that is cheapest paid with no filler at all.
    struct Corner {
        std::int64_t width;
        std::int64_t surcharge; ///< Its price, less that of as many fillers as fit in it.
        std::size_t narrower;   ///< The corner before it with the same remainder, or `none`.
    };

    [[nodiscard]] bool isImprovedBy(std::int64_t width, std::int64_t price) const;
    void addCorner(std::int64_t width, std::int64_t price);

    Coin filler_;
    std::vector<Corner> corners_;
    std::vector<std::size_t> widestCorner_; ///< For each remainder on division by the filler's width.
};

} // namespace dice::detail
