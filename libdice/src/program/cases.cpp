#include "program/cases.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dice::detail::program {

SortedRolls::SortedRolls(Budget& budget, PmfPtr die, std::int64_t dice, bool lowestFirst)
    : budget_(&budget), die_(std::move(die)), lowestFirst_(lowestFirst || dice == 1),
      count_(pmf::countSortedRolls(die_->size(), dice)), dice_(budget), roll_(Value::newSequence(budget)) {
    budget.require(count_, pmf::pmfBytes(real(dice), 4 + pmf::powerWidth(die_->total, real(dice))));
    dice_.resize(roll_.edit().extend(real(dice)).size());
    total_ = pmf::raised(budget, die_->total, dice);
    if (!total_.word()) {
        longWeights_.resize(dice_.size());
    }
    fill(0, 0);
}

bool SortedRolls::advance() {
    if (roll_.owners() > 1) {
        const Value held = std::exchange(roll_, Value::newSequence(*budget_));
        budget_->spend(real(dice_.size()));
        std::ranges::copy(held.numbers(), roll_.edit().extend(real(dice_.size())).begin());
    }
    // The dice that show the last face cannot move on, so the one before them does.
    const std::size_t movable = dice_.size() - (dice_.back().step + 1 == die_->size() ? dice_.back().equals : 0);
    if (movable == 0) {
        fill(0, 0);
        return false;
    }
    fill(movable - 1, dice_[movable - 1].step + 1);
    return true;
}

void SortedRolls::fill(std::size_t first, std::size_t step) {
    __extension__ using Wide = unsigned __int128;
    const std::size_t face = lowestFirst_ ? step : die_->size() - 1 - step;
    const Digits faceWeight = die_->weights[face];
    const std::span<std::int64_t> roll = roll_.edit().numbers();
    const Cost each =
        longWeights_.empty() ? 6 : 50 + 3 * pmf::productCost(real(total_.width()), real(faceWeight.size()));
    budget_->spend(real(dice_.size() - first) * each);
    for (std::size_t i = first; i < dice_.size(); ++i) {
        Position& position = dice_[i];
        position.step = step;
        position.equals = i - first + 1;
        roll[i] = die_->values[face];
        // One more die multiplies the number of orders by the dice so far, over those of them that show its face.
        if (longWeights_.empty()) {
            const Wide orders = Wide{i == 0 ? 1 : dice_[i - 1].weight} * (i + 1);
            position.weight = static_cast<Limb>(i == first ? orders : orders / position.equals) * faceWeight[0];
        } else {
            longWeights_[i] = i == 0 ? Natural(1) : longWeights_[i - 1];
            longWeights_[i].scale(i + 1, position.equals);
            longWeights_[i] *= faceWeight;
        }
    }
}

ListedRolls::ListedRolls(Runtime& runtime, const Pool& pool)
    : runtime_(&runtime), lists_(runtime.budget, 1),
      die_(runtime.math.answers(pool, {{.kind = pool::Query::Kind::Dice}}, lists_)), codes_(die_.odds) {
    decode();
}

bool ListedRolls::advance() {
    const bool hasMore = codes_.advance();
    decode();
    return hasMore;
}

void ListedRolls::decode() {
    if (roll_.owners() != 1) {
        roll_ = Value::newSequence(runtime_->budget);
    }
    Sequence& roll = roll_.edit();
    roll.clear();
    for (const pool::EqualDice& set : lists_.dice(codes_.value().number())) {
        runtime_->budget.spend(30 + real(set.count));
        std::ranges::fill(roll.extend(real(set.count)), set.value);
    }
    if (runtime_->settings.lowestFirst) {
        std::ranges::reverse(roll.numbers());
    }
}

std::string roughly(double count) {
    return count >= 1e30 ? "over 10^30" : "about 10^" + std::to_string(std::lround(std::log10(count)));
}

} // namespace dice::detail::program
