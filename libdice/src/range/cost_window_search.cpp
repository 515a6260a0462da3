// A depth-first branch and bound that fixes the count of one coin after another, largest coin first.
//
// The amount still owed will be paid at a unit cost between the lowest and the highest of the later coins, and the
// total must land in the window. That bounds the counts worth trying. A ResidueTable of the later coins then prunes
// each branch whose cheapest completion is above the window. So the work is bounded by the number of payments up to the
// top of the window, and memory does not grow during the search.
#include "range/cost_window_search.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <numeric>

namespace dice::detail::range {
namespace {

/// The interval of counts from `first` to `last`. It is empty if `first > last`.
struct CountInterval {
    std::int64_t first;
    std::int64_t last;

    /// Keeps the counts n for which `n * slope <= bound`. It avoids the slow 128-bit division when all or none are
    /// kept.
    void keepAtMost(std::int64_t slope, Int128 bound) {
        const bool keepsFirst = Int128{first} * slope <= bound;
        const bool keepsLast = Int128{last} * slope <= bound;
        if (first > last || (keepsFirst && keepsLast)) {
            return;
        }
        if (keepsFirst) {
            last = static_cast<std::int64_t>(bound / slope);
        } else if (keepsLast) {
            first = static_cast<std::int64_t>((bound + slope + 1) / slope);
        } else {
            last = first - 1;
        }
    }
};

std::int64_t inverseModulo(std::int64_t value, std::int64_t modulus) {
    mpz_class inverse;
    mpz_invert(inverse.get_mpz_t(), mpz_class(static_cast<long>(value)).get_mpz_t(),
               mpz_class(static_cast<long>(modulus)).get_mpz_t());
    return inverse.get_si();
}

} // namespace

CostWindowSearch::Level::Level(const Coin& chosen, std::span<const Coin> later, ResidueTable costs)
    : coin(chosen), cheapestLater(*std::ranges::min_element(later, hasLowerUnitCost)),
      dearestLater(*std::ranges::max_element(later, hasLowerUnitCost)), laterCosts(std::move(costs)) {
    std::int64_t laterDivisor = 0;
    for (const Coin& other : later) {
        laterDivisor = std::gcd(laterDivisor, other.value);
    }
    divisor = std::gcd(coin.value, laterDivisor);
    step = laterDivisor / divisor;
    inverse = inverseModulo(coin.value / divisor, step);
}

CostWindowSearch::CostWindowSearch(std::span<const Coin> coins, std::int64_t amount)
    : amount_(amount), lastCoin_(coins.back()), counts_(coins.size()) {
    std::size_t entries = 0;
    for (std::size_t i = 0; i + 1 < coins.size(); ++i) {
        const std::span<const Coin> later = coins.subspan(i + 1);
        levels_.emplace_back(coins[i], later, ResidueTable(later, amount, entries));
        entries += levels_.back().laterCosts.size();
    }
}

void CostWindowSearch::start(Int128 low, Int128 high) {
    low_ = low;
    high_ = high;
    depth_ = 0;
    if (amount_ % levels_.front().divisor == 0) {
        descend(amount_, 0);
    }
}

void CostWindowSearch::descend(std::int64_t owed, Int128 spent) {
    Level& level = levels_[depth_];
    const Coin& cheapest = level.cheapestLater;
    const Coin& dearest = level.dearestLater;
    CountInterval counts{.first = 0, .last = owed / level.coin.value};
    counts.keepAtMost(unitCostGap(level.coin, cheapest),
                      ((high_ - spent) * cheapest.value) - (Int128{owed} * cheapest.cost));
    counts.keepAtMost(unitCostGap(dearest, level.coin),
                      (Int128{owed} * dearest.cost) - ((low_ - spent) * dearest.value));
    if (level.step > 1 && counts.first <= counts.last) {
        const std::int64_t remainder = owed / level.divisor % level.step * level.inverse % level.step;
        counts.first += (remainder + level.step - counts.first % level.step) % level.step;
    }
    if (counts.first <= counts.last) {
        level.owed = owed;
        level.spent = spent;
        level.nextCount = counts.first;
        level.lastCount = counts.last;
        ++depth_;
    }
}

bool CostWindowSearch::next() {
    while (depth_ > 0) {
        Level& level = levels_[depth_ - 1];
        if (level.nextCount > level.lastCount) {
            --depth_;
            continue;
        }
        const std::int64_t count = level.nextCount;
        level.nextCount += level.step;
        counts_[depth_ - 1] = count;
        const std::int64_t owed = level.owed - (count * level.coin.value);
        const Int128 spent = level.spent + (Int128{count} * level.coin.cost);
        if (depth_ == levels_.size()) {
            counts_.back() = owed / lastCoin_.value;
            cost_ = spent + (Int128{counts_.back()} * lastCoin_.cost);
            return true;
        }
        const std::optional<Int128> rest = level.laterCosts.minCost(owed);
        if (rest && spent + *rest <= high_) {
            descend(owed, spent);
        }
    }
    return false;
}

} // namespace dice::detail::range
