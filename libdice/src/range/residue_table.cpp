// Minimum-cost change-making for amounts of any size, by residues.
//
// Call the coin with the lowest cost per unit of value the base coin. The cheapest payment of any amount is a few other
// coins, topped up with base coins. So the table stores only the amounts whose cheapest payment has no base coin,
// indexed by their residue modulo the base coin's value. Removing a coin from such a payment leaves another, so all are
// found by extending known ones, smallest amount first, as in Dijkstra's algorithm. There are usually a few for each
// residue. For k coins and a base coin worth c, building takes O(k c log c) steps, and a lookup takes one division.
#include "range/residue_table.hpp"

#include <dice/error.hpp>

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

namespace dice::detail::range {
namespace {

/// A payment with no base coin. It is extended only by `lastCoin` and later coins, so that none is built twice. With as
/// many coins as the base coin's value, some could be exchanged for base coins; so it has fewer, and its cost fits in
/// 64 bits.
struct PartialPayment {
    std::int64_t amount = 0;
    std::int64_t cost = 0;
    std::size_t lastCoin = 0;

    bool operator>(const PartialPayment& other) const {
        return std::tie(amount, cost, lastCoin) > std::tie(other.amount, other.cost, other.lastCoin);
    }
};

} // namespace

ResidueTable::ResidueTable(std::span<const Coin> coins, std::int64_t maxAmount, std::size_t entriesElsewhere)
    : baseCoin_(*std::ranges::min_element(coins, hasLowerUnitCost)),
      largestEntry_(static_cast<std::size_t>(baseCoin_.value), none) {
    std::priority_queue<PartialPayment, std::vector<PartialPayment>, std::greater<>> waiting;
    waiting.emplace();
    while (!waiting.empty()) {
        const PartialPayment payment = waiting.top();
        waiting.pop();
        if (!isImprovedBy(payment.amount, payment.cost)) {
            continue;
        }
        if (entriesElsewhere + size() == maxMixingEntries) {
            throw LimitError("maxMixingEntries",
                             "putting mixed rolls of these sizes in this order is past the limit of " +
                                 std::to_string(maxMixingEntries) +
                                 " table entries (maxMixingEntries); use fewer or smaller sizes, or another order");
        }
        std::size_t& largest = largestEntry_[static_cast<std::size_t>(payment.amount % baseCoin_.value)];
        entries_.push_back(
            {payment.amount, payment.cost - ((payment.amount / baseCoin_.value) * baseCoin_.cost), largest});
        largest = entries_.size() - 1;
        for (std::size_t i = payment.lastCoin; i < coins.size(); ++i) {
            const PartialPayment grown{
                .amount = payment.amount + coins[i].value, .cost = payment.cost + coins[i].cost, .lastCoin = i};
            if (grown.amount <= maxAmount && isImprovedBy(grown.amount, grown.cost)) {
                waiting.push(grown);
            }
        }
    }
}

std::optional<Int128> ResidueTable::minCost(std::int64_t amount) const {
    std::size_t entry = largestEntry_[static_cast<std::size_t>(amount % baseCoin_.value)];
    while (entry != none && entries_[entry].amount > amount) {
        entry = entries_[entry].smaller;
    }
    if (entry == none) {
        return std::nullopt;
    }
    return (Int128{amount / baseCoin_.value} * baseCoin_.cost) + entries_[entry].surcharge;
}

bool ResidueTable::isImprovedBy(std::int64_t amount, std::int64_t cost) const {
    const std::optional<Int128> known = minCost(amount);
    return !known || cost < *known;
}

} // namespace dice::detail::range
