// A depth-first search that fixes the count of one coin after another, widest first. Arithmetic gives the counts worth
// trying: what is still owed will be paid at a rate between the later coins' best and worst, which must bring the price
// into the band. A table of exact lowest prices then cuts each branch that holds no payment up to the top of the band,
// so the work is bounded by the payments that exist, however awkward the coins. Memory does not grow as it goes.
#include "range/band_walk.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <numeric>

namespace dice::detail {
namespace {

/// The counts from `first` to `last`, of which there may be none.
struct Counts {
    std::int64_t first;
    std::int64_t last;

    /// Keeps the counts n for which `n * slope <= bound`. It divides only when that cuts some and leaves some.
    void keepAtMost(std::int64_t slope, Wide bound) {
        const bool keepsFirst = Wide{first} * slope <= bound;
        const bool keepsLast = Wide{last} * slope <= bound;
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

BandWalk::Choice::Choice(const Coin& chosen, std::span<const Coin> later, PriceTable prices)
    : coin(chosen), cheapestLater(*std::ranges::min_element(later, isBetterValue)),
      dearestLater(*std::ranges::max_element(later, isBetterValue)), laterPrices(std::move(prices)) {
    std::int64_t laterDivisor = 0;
    for (const Coin& other : later) {
        laterDivisor = std::gcd(laterDivisor, other.width);
    }
    divisor = std::gcd(coin.width, laterDivisor);
    step = laterDivisor / divisor;
    inverse = inverseModulo(coin.width / divisor, step);
}

BandWalk::BandWalk(std::span<const Coin> coins, std::int64_t width)
    : width_(width), lastCoin_(coins.back()), counts_(coins.size()) {
    std::size_t entries = 0;
    for (std::size_t i = 0; i + 1 < coins.size(); ++i) {
        const std::span<const Coin> later = coins.subspan(i + 1);
        choices_.emplace_back(coins[i], later, PriceTable(later, width, entries));
        entries += choices_.back().laterPrices.entries();
    }
}

void BandWalk::start(Wide low, Wide high) {
    low_ = low;
    high_ = high;
    openChoices_ = 0;
    if (width_ % choices_.front().divisor == 0) {
        open(width_, 0);
    }
}

void BandWalk::open(std::int64_t owed, Wide spent) {
    Choice& choice = choices_[openChoices_];
    const Coin& cheapest = choice.cheapestLater;
    const Coin& dearest = choice.dearestLater;
    Counts counts{.first = 0, .last = owed / choice.coin.width};
    counts.keepAtMost(rateGap(choice.coin, cheapest),
                      ((high_ - spent) * cheapest.width) - (Wide{owed} * cheapest.price));
    counts.keepAtMost(rateGap(dearest, choice.coin), (Wide{owed} * dearest.price) - ((low_ - spent) * dearest.width));
    if (choice.step > 1 && counts.first <= counts.last) {
        const std::int64_t remainder = owed / choice.divisor % choice.step * choice.inverse % choice.step;
        counts.first += (remainder + choice.step - counts.first % choice.step) % choice.step;
    }
    if (counts.first <= counts.last) {
        choice.owed = owed;
        choice.spent = spent;
        choice.nextCount = counts.first;
        choice.lastCount = counts.last;
        ++openChoices_;
    }
}

bool BandWalk::next() {
    while (openChoices_ > 0) {
        Choice& choice = choices_[openChoices_ - 1];
        if (choice.nextCount > choice.lastCount) {
            --openChoices_;
            continue;
        }
        const std::int64_t count = choice.nextCount;
        choice.nextCount += choice.step;
        counts_[openChoices_ - 1] = count;
        const std::int64_t owed = choice.owed - (count * choice.coin.width);
        const Wide spent = choice.spent + (Wide{count} * choice.coin.price);
        if (openChoices_ == choices_.size()) {
            counts_.back() = owed / lastCoin_.width;
            price_ = spent + (Wide{counts_.back()} * lastCoin_.price);
            return true;
        }
        const std::optional<Wide> rest = choice.laterPrices.lowestPrice(owed);
        if (rest && spent + *rest <= high_) {
            open(owed, spent);
        }
    }
    return false;
}

} // namespace dice::detail
