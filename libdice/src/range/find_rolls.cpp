// Lists the rolls for a range. Rolls of one size are found by division, and mixed rolls are the payments of the range's
// width (see change_making.hpp), cheapest first. The adjustment then follows from the number of dice.
#include "range/change_making.hpp"
#include "range/cheapest_first.hpp"

#include <dice/error.hpp>
#include <dice/solver.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dice {
namespace {

using detail::range::ChangeProblem;
using detail::range::Coin;

DiceGroup groupOf(std::int64_t count, const Coin& coin) {
    return {.count = count, .size = static_cast<int>(coin.value + 1)};
}

/// The roll of these dice whose lowest total is the range's minimum.
Roll placedAt(const Range& range, std::vector<DiceGroup> dice) {
    std::int64_t adjustment = range.getMin();
    for (const DiceGroup& group : dice) {
        adjustment -= group.count;
    }
    return Roll(std::move(dice), adjustment);
}

Roll negatedForm(const Roll& roll, const Range& range) {
    return Roll(roll.getDice(), range.getMax() + roll.getDiceCount(), true);
}

/// The rolls of one size, in reverse order, so that they can be popped from the back.
std::vector<Roll> unmixedRolls(const ChangeProblem& problem) {
    const std::int64_t width = problem.range.getWidth();
    if (width == 0) {
        return {placedAt(problem.range, {})};
    }
    std::vector<Coin> coins = problem.coins;
    std::ranges::sort(coins, detail::range::hasLowerUnitCost);
    std::vector<Roll> rolls;
    for (const Coin& coin : coins) {
        if (width % coin.value == 0) {
            rolls.push_back(placedAt(problem.range, {groupOf(width / coin.value, coin)}));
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
    explicit PlainRolls(ChangeProblem problem)
        : problem_(std::move(problem)), unmixedComeFirst_(problem_.order == RollOrder::Adjustment || !problem_.mixes) {
        if (unmixedComeFirst_) {
            unmixed_ = unmixedRolls(problem_);
        }
        if (problem_.mixes) { // Built now, so that a LimitError comes from findRolls and not from iterating.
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

    ChangeProblem problem_;
    bool unmixedComeFirst_;
    std::vector<Roll> unmixed_;
    std::optional<detail::range::CheapestFirst> payments_;
};

} // namespace

/// Adds the negated rolls to the plain ones, and holds the roll that an iterator points at.
class RollSequence::Search {
public:
    explicit Search(ChangeProblem problem) : problem_(std::move(problem)), plain_(problem_) {}

    /// The first roll not yet taken, which is computed on demand.
    std::optional<Roll>& front() {
        if (!front_) {
            front_ = problem_.order == RollOrder::Adjustment ? nextWithNegatedLast() : nextWithNegatedBeside();
        }
        return front_;
    }

private:
    std::optional<Roll> nextWithNegatedLast() {
        std::optional<Roll> roll = plain_.next();
        if (!roll && problem_.negates && !isSecondPass_) {
            isSecondPass_ = true;
            plain_ = PlainRolls(problem_);
            roll = plain_.next();
        }
        if (roll && isSecondPass_) {
            return negatedForm(*roll, problem_.range);
        }
        return roll;
    }

    std::optional<Roll> nextWithNegatedBeside() {
        if (negated_) {
            return std::exchange(negated_, std::nullopt);
        }
        std::optional<Roll> roll = plain_.next();
        if (roll && problem_.negates) {
            negated_ = negatedForm(*roll, problem_.range);
        }
        return roll;
    }

    ChangeProblem problem_;
    PlainRolls plain_;
    bool isSecondPass_ = false;
    std::optional<Roll> negated_;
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
    return RollSequence(std::make_unique<RollSequence::Search>(ChangeProblem(range, options)));
}

} // namespace dice
