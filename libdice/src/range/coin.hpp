// A die of S faces widens a range by S-1 whatever else is rolled, and the adjustment moves the range anywhere. So the
// rolls for a range are the ways to pay its width in coins worth S-1, and each order of rolls is a price on the coins.
#pragma once

#include "range/wide.hpp"

#include <cstdint>

namespace dice::detail {

/// One size of die, as the solver sees it.
struct Coin {
    std::int64_t width; ///< The size less one.
    std::int64_t price; ///< What one such die adds to the figure that rolls are ordered by.
};

/// Positive when a unit of width costs more in `a` than in `b`: the difference of their rates, times both widths.
constexpr std::int64_t rateGap(const Coin& a, const Coin& b) {
    return (a.price * b.width) - (b.price * a.width);
}

/// Orders coins by their price for a unit of width.
constexpr bool isBetterValue(const Coin& a, const Coin& b) {
    return rateGap(a, b) < 0;
}

} // namespace dice::detail
