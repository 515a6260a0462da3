#include "pool/binomial_factors.hpp"

#include <array>

namespace dice::detail::pool {

BinomialFactors::BinomialFactors(Budget& budget, const GroupedPool& pool)
    : budget_(budget), limbs_(1, 1, budget), factors_(budget), rows_(budget, 2), rowStarts_(budget) {
    remainingWeight_.reserve(pool.groups.size());
    for (const Group& group : pool.groups) {
        remainingWeight_.push_back(group.values->total);
    }
}

void BinomialFactors::beginStep(const FaceStep& step) {
    step_ = &step;
    remainingWeight_[step.group] -= step.weight;
    limbs_.assign(1, 1);
    factors_.clear();
    rows_.clear();
    rowStarts_.assign(1, 0);
}

std::span<const Factor> BinomialFactors::row(std::int64_t unplaced, std::int64_t needed) {
    const std::size_t number = rows_.insert(std::array{unplaced, std::min(needed - 1, unplaced)});
    if (number + 1 == rowStarts_.size()) {
        addRow(unplaced, needed);
        rowStarts_.push_back(factors_.size());
    }
    return std::span(factors_).subspan(rowStarts_[number], rowStarts_[number + 1] - rowStarts_[number]);
}

void BinomialFactors::addRow(std::int64_t unplaced, std::int64_t needed) {
    const Natural& later = remainingWeight_[step_->group];
    term_ = 1;
    if (lastFace()) {
        pmf::multiplyByPower(budget_, term_, step_->weight, unplaced);
        factors_.push_back(remember(term_));
        return;
    }
    const bool mergesTail = needed <= unplaced;
    fewer_ = 0;
    for (std::int64_t dice = 0; dice <= unplaced && dice < needed; ++dice) {
        budget_.spend(20 + 4 * pmf::productCost(real(term_.width()), real(later.width())));
        factors_.push_back(remember(term_));
        if (mergesTail) {
            fewer_ *= later;
            fewer_ += term_;
        }
        if (step_->weight != 1) {
            term_ *= step_->weight;
        }
        term_.scale(static_cast<std::uint64_t>(unplaced - dice), static_cast<std::uint64_t>(dice + 1));
    }
    if (mergesTail) {
        pmf::multiplyByPower(budget_, fewer_, later, unplaced - needed + 1);
        term_ = 1;
        pmf::multiplyByPower(budget_, term_, later + step_->weight, unplaced);
        term_ -= fewer_;
        factors_.push_back(remember(term_));
    }
}

Factor BinomialFactors::withFreeDice(Factor factor, Key counts) {
    if (diceIn(counts) == 0) {
        return factor;
    }
    term_ = Natural((*this)[factor]);
    multiplyByFreeDice(term_, counts);
    return remember(term_);
}

void BinomialFactors::multiplyByFreeDice(Natural& ways, Key counts, std::size_t firstGroup) {
    for (std::size_t group = 0; group < counts.size(); ++group) {
        if (counts[group] > 0) {
            pmf::multiplyByPower(budget_, ways, remainingWeight_[firstGroup + group], counts[group]);
        }
    }
}

Factor BinomialFactors::remember(Digits number) {
    const Digits digits = pmf::trimmed(number);
    limbs_.insert(limbs_.end(), digits.begin(), digits.end());
    return {limbs_.size() - digits.size(), digits.size()};
}

} // namespace dice::detail::pool
