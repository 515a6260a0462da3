// Rolls of one size are found by division. Mixed rolls are payments of the width (see coin.hpp), taken cheapest first.
// Either way the adjustment follows from the number of dice, so upward and downward ones need no search.
#include "range/cheapest_first.hpp"
#include "range/problem.hpp"

#include <dice/error.hpp>
#include <dice/solver.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dice {
namespace {

using detail::Coin;
using detail::Problem;

DiceGroup groupOf(std::int64_t count, const Coin& coin) {
    return {.count = count, .size = static_cast<int>(coin.width + 1)};
}

Roll placedAt(const Range& range, std::vector<DiceGroup> dice) {
    std::int64_t adjustment = range.getMin();
    for (const DiceGroup& group : dice) {
        adjustment -= group.count;
    }
    return Roll(std::move(dice), adjustment);
}

Roll twinOf(const Roll& roll, const Range& range) {
    return Roll(roll.getDice(), range.getMax() + roll.getDiceCount(), true);
}

/// The rolls of one size, with the first of the order at the back.
std::vector<Roll> unmixedRolls(const Problem& problem) {
    const std::int64_t width = problem.range.getWidth();
    if (width == 0) {
        return {placedAt(problem.range, {})};
    }
    std::vector<Coin> coins = problem.coins;
    std::ranges::sort(coins, detail::isBetterValue);
    std::vector<Roll> rolls;
    for (const Coin& coin : coins) {
        if (width % coin.width == 0) {
            rolls.push_back(placedAt(problem.range, {groupOf(width / coin.width, coin)}));
        }
    }
    if (problem.order == RollOrder::Adjustment) {
        std::ranges::sort(rolls, {}, [](const Roll& roll) {
            return std::pair(roll.getAdjustment() < 0, std::abs(roll.getAdjustment()));
        });
    }
    std::ranges::reverse(rolls);
    return rolls;
}

/// The rolls that are not negated, in order.
class PlainRolls {
public:
    explicit PlainRolls(Problem problem)
        : problem_(std::move(problem)), unmixedComeFirst_(problem_.order == RollOrder::Adjustment || !problem_.mixes) {
        if (unmixedComeFirst_) {
            unmixed_ = unmixedRolls(problem_);
        }
        if (problem_.mixes) { // Now, so that a limit is met before the first roll and not part of the way through.
            payments_.emplace(problem_.coins, problem_.range.getWidth());
        }
    }

    std::optional<Roll> next() {
        if (unmixed_.empty()) {
            return payments_ ? nextPayment() : std::nullopt;
        }
        Roll roll = std::move(unmixed_.back());
        unmixed_.pop_back();
        return roll;
    }

private:
    std::optional<Roll> nextPayment() {
        while (const auto counts = payments_->next()) {
            Roll roll = rollOf(*counts);
            if (roll.isMixed() || !unmixedComeFirst_) {
                return roll;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Roll rollOf(std::span<const std::int64_t> counts) const {
        std::vector<DiceGroup> dice;
        dice.reserve(counts.size());
        for (std::size_t i = counts.size(); i-- > 0;) {
            if (counts[i] > 0) {
                dice.push_back(groupOf(counts[i], problem_.coins[i]));
            }
        }
        return placedAt(problem_.range, std::move(dice));
    }

    Problem problem_;
    bool unmixedComeFirst_;
    std::vector<Roll> unmixed_;
    std::optional<detail::CheapestFirst> payments_;
};

} // namespace

/// Adds the negated twins to the plain rolls, and keeps the roll that an iterator points at.
class RollSequence::Search {
public:
    explicit Search(Problem problem) : problem_(std::move(problem)), plain_(problem_) {}

    /// The first roll not yet taken, which is looked for only now.
    std::optional<Roll>& front() {
        if (!front_) {
            front_ = problem_.order == RollOrder::Adjustment ? nextWithTwinsLast() : nextWithTwinsBeside();
        }
        return front_;
    }

private:
    std::optional<Roll> nextWithTwinsLast() {
        std::optional<Roll> roll = plain_.next();
        if (!roll && problem_.negates && !isSecondPass_) {
            isSecondPass_ = true;
            plain_ = PlainRolls(problem_);
            roll = plain_.next();
        }
        if (roll && isSecondPass_) {
            return twinOf(*roll, problem_.range);
        }
        return roll;
    }

    std::optional<Roll> nextWithTwinsBeside() {
        if (twin_) {
            return std::exchange(twin_, std::nullopt);
        }
        std::optional<Roll> roll = plain_.next();
        if (roll && problem_.negates) {
            twin_ = twinOf(*roll, problem_.range);
        }
        return roll;
    }

    Problem problem_;
    PlainRolls plain_;
    bool isSecondPass_ = false;
    std::optional<Roll> twin_;
    std::optional<Roll> front_;
};

RollSequence::RollSequence(std::unique_ptr<Search> search) : search_(std::move(search)) {}
RollSequence::RollSequence(RollSequence&& other) noexcept = default;
RollSequence& RollSequence::operator=(RollSequence&& other) noexcept = default;
RollSequence::~RollSequence() = default;

std::optional<Roll> RollSequence::next() {
    return std::exchange(search_->front(), std::nullopt);
}

const Roll& RollSequence::Iterator::operator*() const {
    const std::optional<Roll>& roll = sequence_->search_->front();
    if (!roll) {
        throw Error("the rolls have run out; compare the iterator with end() before reading it");
    }
    return *roll;
}

RollSequence::Iterator& RollSequence::Iterator::operator++() {
    sequence_->search_->front().reset();
    return *this;
}

bool RollSequence::Iterator::operator==(std::default_sentinel_t /*end*/) const {
    return !sequence_->search_->front();
}

RollSequence findRolls(const Range& range, const SolverOptions& options) {
    return RollSequence(std::make_unique<RollSequence::Search>(Problem(range, options)));
}

} // namespace dice
