#include "range/change_making.hpp"

#include <dice/error.hpp>
#include <dice/range.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>
#include <utility>

namespace dice {
namespace {

using detail::range::Int128;

void checkGroups(const std::vector<DiceGroup>& dice) {
    for (const DiceGroup& group : dice) {
        if (group.count < 0 || group.size < 2) {
            throw Error("a roll cannot hold " + std::to_string(group.count) + 'd' + std::to_string(group.size) +
                        "; give a count of 0 or more and a size of 2 or more");
        }
    }
}

/// The totals with every die on its lowest face and with every die on its highest.
std::pair<Int128, Int128> extremes(const std::vector<DiceGroup>& dice, std::int64_t adjustment, bool negated) {
    Int128 ones = 0;
    Int128 tops = 0;
    for (const DiceGroup& group : dice) {
        ones += group.count;
        tops += Int128{group.count} * group.size;
    }
    return negated ? std::pair(adjustment - ones, adjustment - tops) : std::pair(adjustment + ones, adjustment + tops);
}

bool isRangeEnd(Int128 total) {
    return total >= -maxRangeEnd && total <= maxRangeEnd;
}

void joinBySize(std::vector<DiceGroup>& dice) {
    std::ranges::sort(dice, {}, &DiceGroup::size);
    for (std::size_t i = 1; i < dice.size(); ++i) {
        if (dice[i].size == dice[i - 1].size) {
            dice[i].count += std::exchange(dice[i - 1].count, 0);
        }
    }
    std::erase_if(dice, [](const DiceGroup& group) { return group.count == 0; });
}

void appendNumber(std::string& text, std::int64_t number) {
    std::array<char, 20> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number);
    text.append(digits.data(), static_cast<std::size_t>(written.ptr - digits.data()));
}

} // namespace

Range::Range(std::int64_t first, std::int64_t second) : min_(first), max_(second) {
    putInOrder();
    if (min_ < -maxRangeEnd || max_ > maxRangeEnd) {
        throw Error("the range " + toString() + " reaches too far; keep both ends within 10^18 of zero");
    }
}

void Range::putInOrder() {
    if (min_ > max_) {
        swapEnds();
    }
}

void Range::swapEnds() {
    std::swap(min_, max_);
}

std::string Range::toString() const {
    return '[' + std::to_string(min_) + ".." + std::to_string(max_) + ']';
}

std::ostream& operator<<(std::ostream& out, const Range& range) {
    return out << range.toString();
}

Roll::Roll(std::vector<DiceGroup> dice, std::int64_t adjustment, bool negated)
    : dice_(std::move(dice)), adjustment_(adjustment), negated_(negated) {
    checkGroups(dice_);
    const auto [first, second] = extremes(dice_, adjustment_, negated_);
    if (!isRangeEnd(first) || !isRangeEnd(second)) {
        throw Error("the roll reaches too far; keep its totals within 10^18 of zero");
    }
    joinBySize(dice_);
    negated_ = negated_ && !dice_.empty();
}

std::int64_t Roll::getDiceCount() const {
    std::int64_t count = 0;
    for (const DiceGroup& group : dice_) {
        count += group.count;
    }
    return count;
}

Range Roll::getRange() const {
    const auto [first, second] = extremes(dice_, adjustment_, negated_);
    return {static_cast<std::int64_t>(first), static_cast<std::int64_t>(second)};
}

double Roll::mean() const {
    const Range range = getRange();
    return static_cast<double>(range.getMin() + range.getMax()) / 2;
}

double Roll::standardDeviation() const {
    Int128 twelveVariances = 0;
    for (const DiceGroup& group : dice_) {
        twelveVariances += group.count * ((Int128{group.size} * group.size) - 1);
    }
    return std::sqrt(static_cast<double>(twelveVariances) / 12);
}

std::string Roll::toString() const {
    if (dice_.empty()) {
        return std::to_string(adjustment_);
    }
    std::string text = negated_ ? "-(" : "";
    for (const DiceGroup& group : dice_) {
        if (&group != &dice_.front()) {
            text += '+';
        }
        if (negated_ || group.count != 1) {
            appendNumber(text, group.count);
        }
        text += 'd';
        appendNumber(text, group.size);
    }
    if (negated_) {
        text += ')';
    }
    if (adjustment_ > 0) {
        text += '+';
    }
    if (adjustment_ != 0) {
        appendNumber(text, adjustment_);
    }
    return text;
}

std::ostream& operator<<(std::ostream& out, const Roll& roll) {
    return out << roll.toString();
}

} // namespace dice
