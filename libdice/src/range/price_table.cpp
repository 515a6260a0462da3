// The cheapest payment of any width is a handful of other coins, topped up with the coin of best value: the filler. So
// the table keeps only the corners, widths that are cheapest with no filler, under their remainder modulo the filler.
// A corner less one coin is a corner too, so they are all found by growing known ones, narrowest first. There are
// usually a few for each remainder: for k coins and a filler of width c that is O(k c log c) to build, whatever the
// width, and one division to look up.
#include "range/price_table.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

namespace dice::detail {
namespace {

/// Coins without a filler. It grows only by `lastCoin` and later coins, so that no set is built twice. It has fewer
/// coins than the filler is wide, or some of them could be changed for fillers; so its price fits in 64 bits.
struct Handful {
    std::int64_t width = 0;
    std::int64_t price = 0;
    std::size_t lastCoin = 0;

    bool operator>(const Handful& other) const {
        return std::tie(width, price, lastCoin) > std::tie(other.width, other.price, other.lastCoin);
    }
};

[[noreturn]] void refuseEntries() {
    throw LimitError("maxMixingEntries",
                     "putting mixed rolls of these sizes in this order is past the limit of " +
                         std::to_string(maxMixingEntries) +
                         " table entries (maxMixingEntries); use fewer or smaller sizes, or another order");
}

} // namespace

PriceTable::PriceTable(std::span<const Coin> coins, std::int64_t maxWidth, std::size_t entriesElsewhere)
    : filler_(*std::ranges::min_element(coins, isBetterValue)),
      widestCorner_(static_cast<std::size_t>(filler_.width), none) {
    std::priority_queue<Handful, std::vector<Handful>, std::greater<>> waiting;
    waiting.emplace();
    while (!waiting.empty()) {
        const Handful handful = waiting.top();
        waiting.pop();
        if (!isImprovedBy(handful.width, handful.price)) {
            continue;
        }
        if (entriesElsewhere + entries() == maxMixingEntries) {
            refuseEntries();
        }
        addCorner(handful.width, handful.price);
        for (std::size_t i = handful.lastCoin; i < coins.size(); ++i) {
            const Handful grown{
                .width = handful.width + coins[i].width, .price = handful.price + coins[i].price, .lastCoin = i};
            if (grown.width <= maxWidth && isImprovedBy(grown.width, grown.price)) {
                waiting.push(grown);
            }
        }
    }
}

std::optional<Wide> PriceTable::lowestPrice(std::int64_t width) const {
    std::size_t corner = widestCorner_[static_cast<std::size_t>(width % filler_.width)];
    while (corner != none && corners_[corner].width > width) {
        corner = corners_[corner].narrower;
    }
    if (corner == none) {
        return std::nullopt;
    }
    return (Wide{width / filler_.width} * filler_.price) + corners_[corner].surcharge;
}

bool PriceTable::isImprovedBy(std::int64_t width, std::int64_t price) const {
    const std::optional<Wide> known = lowestPrice(width);
    return !known || price < *known;
}

void PriceTable::addCorner(std::int64_t width, std::int64_t price) {
    std::size_t& widest = widestCorner_[static_cast<std::size_t>(width % filler_.width)];
    corners_.push_back(
        {.width = width, .surcharge = price - ((width / filler_.width) * filler_.price), .narrower = widest});
    widest = corners_.size() - 1;
}

} // namespace dice::detail
