// Lists payments in order of cost by iterative deepening: it searches one window of costs after another, upward from
// the minimum. Where payments are dense, a window is a single cost, and they are returned as they are found. Where they
// are sparse, the window is doubled and its payments are buffered and sorted; a window that overflows the buffer is
// halved. So the order is exact, memory is bounded, and a gap of g costs with no payment takes O(log g) searches.
#include "range/cheapest_first.hpp"

#include "range/residue_table.hpp"

#include <algorithm>
#include <numeric>

namespace dice::detail::range {
namespace {

constexpr std::size_t minBuffered = 128;
constexpr std::size_t maxBufferBytes = std::size_t{6} << 20U;

/// A number that divides the difference in cost of any two payments of one amount. Seen as (value, cost) vectors, the
/// coins span a lattice, and this is its determinant divided by the greatest common divisor of the values.
std::int64_t costStepOf(std::span<const Coin> coins) {
    std::int64_t area = 0;
    std::int64_t valueStep = 0;
    for (const Coin& coin : coins) {
        valueStep = std::gcd(valueStep, coin.value);
        for (const Coin& other : coins) {
            area = std::gcd(area, unitCostGap(coin, other));
        }
    }
    return area / std::max<std::int64_t>(valueStep, 1);
}

} // namespace

CheapestFirst::CheapestFirst(std::span<const Coin> coins, std::int64_t amount)
    : search_(coins, amount), coinCount_(coins.size()), costStep_(costStepOf(coins)) {
    if (const std::optional<Int128> lowest = ResidueTable(coins, amount).minCost(amount)) {
        const Coin& dearest = *std::ranges::max_element(coins, hasLowerUnitCost);
        maxCost_ = Int128{amount} * dearest.cost / dearest.value;
        search_.start(*lowest, *lowest);
        nextCost_ = *lowest + costStep_;
    }
}

std::optional<std::span<const std::int64_t>> CheapestFirst::next() {
    while (true) {
        if (const auto counts = nextInWindow()) {
            ++returnedInWindow_;
            ++returnedInAll_;
            return counts;
        }
        if (nextCost_ > maxCost_) {
            return std::nullopt;
        }
        startWindow();
    }
}

std::optional<std::span<const std::int64_t>> CheapestFirst::nextInWindow() {
    if (windowSize_ == 1) {
        return search_.next() ? std::optional(search_.getCounts()) : std::nullopt;
    }
    if (returnedInWindow_ == buffered_.size()) {
        return std::nullopt;
    }
    return std::span(bufferedCounts_).subspan(buffered_[returnedInWindow_].second, coinCount_);
}

void CheapestFirst::startWindow() {
    if (returnedInWindow_ < capacity() / 4) {
        windowSize_ *= 2;
    }
    returnedInWindow_ = 0;
    while (windowSize_ > 1 && !bufferWindow(nextCost_ + ((windowSize_ - 1) * costStep_))) {
        windowSize_ /= 2;
    }
    if (windowSize_ == 1) {
        search_.start(nextCost_, nextCost_);
    }
    nextCost_ += windowSize_ * costStep_;
}

/// Buffers and sorts the payments that cost from `nextCost_` to `high`. Returns false if there are too many.
bool CheapestFirst::bufferWindow(Int128 high) {
    const std::size_t most = capacity();
    buffered_.clear();
    bufferedCounts_.clear();
    search_.start(nextCost_, high);
    while (search_.next()) {
        if (buffered_.size() == most) {
            return false;
        }
        buffered_.emplace_back(search_.getCost(), bufferedCounts_.size());
        bufferedCounts_.insert(bufferedCounts_.end(), search_.getCounts().begin(), search_.getCounts().end());
    }
    std::ranges::sort(buffered_);
    return true;
}

/// How many payments may be buffered. It grows with the number returned, so that asking for a few is cheap.
std::size_t CheapestFirst::capacity() const {
    const std::size_t bytesEach = sizeof(buffered_.front()) + (coinCount_ * sizeof(std::int64_t));
    return std::clamp(returnedInAll_, minBuffered, maxBufferBytes / bytesEach);
}

} // namespace dice::detail::range
