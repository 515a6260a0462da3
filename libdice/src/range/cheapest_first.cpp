// The lowest price comes from a table, and the prices from there up are taken a band at a time. Where payments are
// dense a band is one price, and they are passed on as the walk finds them. Where they are sparse the band doubles
// until it holds a good many, which are kept and sorted; a band that holds too many is halved. So the order is exact,
// memory is bounded, and a gap of g empty prices costs log g walks.
#include "range/cheapest_first.hpp"

#include "range/price_table.hpp"

#include <algorithm>
#include <numeric>

namespace dice::detail {
namespace {

constexpr std::size_t fewestHeld = 128;
constexpr std::size_t mostHeldBytes = std::size_t{6} << 20U;

/// The area of the lattice that the coins span as (width, price) points, over its step in width.
std::int64_t priceStepOf(std::span<const Coin> coins) {
    std::int64_t area = 0;
    std::int64_t widthStep = 0;
    for (const Coin& coin : coins) {
        widthStep = std::gcd(widthStep, coin.width);
        for (const Coin& other : coins) {
            area = std::gcd(area, rateGap(coin, other));
        }
    }
    return area / std::max<std::int64_t>(widthStep, 1);
}

} // namespace

CheapestFirst::CheapestFirst(std::span<const Coin> coins, std::int64_t width)
    : walk_(coins, width), coinCount_(coins.size()), priceStep_(priceStepOf(coins)) {
    if (const std::optional<Wide> lowest = PriceTable(coins, width).lowestPrice(width)) {
        const Coin& dearest = *std::ranges::max_element(coins, isBetterValue);
        priceBound_ = Wide{width} * dearest.price / dearest.width;
        walk_.start(*lowest, *lowest);
        nextPrice_ = *lowest + priceStep_;
    }
}

std::optional<std::span<const std::int64_t>> CheapestFirst::next() {
    while (true) {
        if (const auto counts = nextInBand()) {
            ++givenInBand_;
            ++givenInAll_;
            return counts;
        }
        if (nextPrice_ > priceBound_) {
            return std::nullopt;
        }
        startBand();
    }
}

std::optional<std::span<const std::int64_t>> CheapestFirst::nextInBand() {
    if (bandPrices_ == 1) {
        return walk_.next() ? std::optional(walk_.getCounts()) : std::nullopt;
    }
    if (givenInBand_ == held_.size()) {
        return std::nullopt;
    }
    return std::span(heldCounts_).subspan(held_[givenInBand_].second, coinCount_);
}

void CheapestFirst::startBand() {
    if (givenInBand_ < capacity() / 4) {
        bandPrices_ *= 2;
    }
    givenInBand_ = 0;
    while (bandPrices_ > 1 && !holdBand(nextPrice_ + ((bandPrices_ - 1) * priceStep_))) {
        bandPrices_ /= 2;
    }
    if (bandPrices_ == 1) {
        walk_.start(nextPrice_, nextPrice_);
    }
    nextPrice_ += bandPrices_ * priceStep_;
}

/// Keeps and sorts the payments from the next price to `high`. False if there are too many.
bool CheapestFirst::holdBand(Wide high) {
    const std::size_t most = capacity();
    held_.clear();
    heldCounts_.clear();
    walk_.start(nextPrice_, high);
    while (walk_.next()) {
        if (held_.size() == most) {
            return false;
        }
        held_.emplace_back(walk_.getPrice(), heldCounts_.size());
        heldCounts_.insert(heldCounts_.end(), walk_.getCounts().begin(), walk_.getCounts().end());
    }
    std::ranges::sort(held_);
    return true;
}

/// Grows with the payments already taken, so that a caller who wants a few pays for a few.
std::size_t CheapestFirst::capacity() const {
    const std::size_t bytesEach = sizeof(held_.front()) + (coinCount_ * sizeof(std::int64_t));
    return std::clamp(givenInAll_, fewestHeld, mostHeldBytes / bytesEach);
}

} // namespace dice::detail
