#include "program/pool_built_ins.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <iterator>

namespace dice::detail::program {
namespace {

using Rolled = MeteredVector<std::int64_t>;

bool areRolled(std::span<const Value> arguments) {
    return std::ranges::none_of(arguments, &Value::pool);
}

/// The numbers of a value that is no dice, from the highest down.
Rolled descending(Runtime& runtime, const Value& value) {
    const Numbers numbers = value.numbers();
    runtime.budget.spend(40 + 3 * real(numbers.size()) * real(std::bit_width(numbers.size())));
    Rolled rolled(numbers.begin(), numbers.end(), runtime.budget);
    std::ranges::sort(rolled, std::greater{});
    return rolled;
}

/// Merges two rolls with `std::ranges::merge` or one of its kin, into a sequence in position order.
template <class Merge>
Value mergedRolls(Runtime& runtime, std::span<const Value> arguments, const Merge& merge) {
    Rolled merged(runtime.budget);
    merge(descending(runtime, arguments[0]), descending(runtime, arguments[1]), std::back_inserter(merged),
          std::greater{});
    if (runtime.settings.lowestFirst) {
        std::ranges::reverse(merged);
    }
    return Value::newSequence(runtime.budget, merged, true);
}

/// The length of the longest stretch of a roll in which each die is `gap` below the one before.
std::int64_t longestStretch(const Rolled& rolled, std::uint64_t gap) {
    std::int64_t longest = 0;
    std::int64_t length = 0;
    for (std::size_t i = 0; i < rolled.size(); ++i) {
        length = i > 0 && pmf::distance(rolled[i], rolled[i - 1]) == gap ? length + 1 : 1;
        longest = std::max(longest, length);
    }
    return longest;
}

Pool handOf(Runtime& runtime, Numbers deck, std::int64_t cards) {
    pool::PoolTree hand;
    if (cards > 0) {
        const PmfPtr faces = runtime.math.withFaces(deck).odds;
        hand.terms.push_back({faces, cards, cards == 1 || faces->size() == 1 ? 0 : std::ssize(deck)});
    }
    return Pool::of(runtime.budget, std::move(hand), false);
}

Value combinedPools(Runtime& runtime, std::span<const Value> arguments,
                    void (pool::PoolTree::*combine)(const pool::PoolTree&)) {
    const Pool left = asPool(runtime, arguments[0]);
    const Pool right = asPool(runtime, arguments[1]);
    pool::PoolTree tree = left.asTree();
    (tree.*combine)(right.asTree());
    return Value::newPool(runtime.budget,
                          Pool::of(runtime.budget, std::move(tree), left.die.isRounded || right.die.isRounded));
}

} // namespace

Pool asPool(Runtime& runtime, const Value& value) {
    const Pool* pool = value.pool();
    if (pool == nullptr) {
        return handOf(runtime, value.numbers(), std::ssize(value.numbers()));
    }
    return pool->isEmptyDie() || pool->isZeroDice ? handOf(runtime, {}, 0) : *pool;
}

Value joinPools(Runtime& runtime, std::span<Value> arguments) {
    return areRolled(arguments) ? mergedRolls(runtime, arguments, std::ranges::merge)
                                : combinedPools(runtime, arguments, &pool::PoolTree::add);
}

Value cancelDice(Runtime& runtime, std::span<Value> arguments) {
    return areRolled(arguments) ? mergedRolls(runtime, arguments, std::ranges::set_difference)
                                : combinedPools(runtime, arguments, &pool::PoolTree::remove);
}

Value drawCards(Runtime& runtime, std::span<Value> arguments) {
    if (arguments[1].pool() != nullptr) {
        throw Mistake{"the deck must be a sequence, not dice; list its cards, as in `[draw 5 from {1..13:4}]`"};
    }
    const std::int64_t cards = arguments[0].number();
    const Numbers deck = arguments[1].numbers();
    if (cards < 0 || cards > std::ssize(deck)) {
        const std::string size = std::to_string(deck.size());
        throw Mistake{"cannot draw " + std::to_string(cards) + " from a deck of " + size + "; draw from 0 to " + size +
                      " cards, or list more, as in `{1..13:4}`"};
    }
    return Value::newPool(runtime.budget, handOf(runtime, deck, cards));
}

Value countPairsWon(Runtime& runtime, std::span<Value> arguments) {
    if (areRolled(arguments)) {
        const Rolled left = descending(runtime, arguments[0]);
        const Rolled right = descending(runtime, arguments[1]);
        std::int64_t won = 0;
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
            won += left[i] > right[i] ? 1 : 0;
        }
        return won;
    }
    bool isRounded = false;
    const pool::PoolTree left = runtime.math.affordableTree(asPool(runtime, arguments[0]), isRounded);
    const pool::PoolTree right = runtime.math.affordableTree(asPool(runtime, arguments[1]), isRounded);
    return runtime.die(runtime.math.toDie(pool::pairsWon(runtime.budget, left, right), isRounded));
}

Value largestSetIn(Runtime& runtime, std::span<Value> arguments) {
    if (areRolled(arguments)) {
        return longestStretch(descending(runtime, arguments[0]), 0);
    }
    return runtime.die(runtime.math.answer(asPool(runtime, arguments[0]), {.kind = pool::Query::Kind::Matches}));
}

Value longestRunIn(Runtime& runtime, std::span<Value> arguments) {
    if (areRolled(arguments)) {
        Rolled rolled = descending(runtime, arguments[0]);
        rolled.erase(std::ranges::unique(rolled).begin(), rolled.end());
        return longestStretch(rolled, 1);
    }
    bool isRounded = false;
    const pool::PoolTree tree = runtime.math.affordableTree(asPool(runtime, arguments[0]), isRounded);
    return runtime.die(runtime.math.toDie(pool::longestRun(runtime.budget, tree), isRounded));
}

} // namespace dice::detail::program
