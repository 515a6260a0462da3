#include "fit/shortlist.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

namespace dice::detail::fit {
namespace {

/// Most things that dice decide cannot be negative, so a roll that can be is penalised.
constexpr int pointsForGoingNegative = 3;

bool isBetter(const ScoredRoll& a, const ScoredRoll& b) {
    return std::tie(a.loss.error, a.effort.points, a.loss.strict, a.effort) <
           std::tie(b.loss.error, b.effort.points, b.loss.strict, b.effort);
}

/// The highest error with which a roll of this many points could beat a rival. A harder roll must have a lower error.
double limitToBeat(const ScoredRoll& rival, int points) {
    return rival.loss.error + ((points > rival.effort.points ? -0.4 : 1) / errorSteps);
}

/// Stores the odds in a normal form, so that `d6*2` is the same whether the factor is its term's or the whole roll's.
void storePmf(ScoredRoll& roll, const FloatPmf& pmf) {
    int factor = 0;
    for (const Term& term : roll.formula.terms) {
        factor = std::gcd(factor, term.factor);
    }
    const auto step = static_cast<std::size_t>(std::max(factor, 1));
    for (std::size_t index = 0; index < pmf.size(); index += step) {
        roll.pmf.push_back(pmf[index]);
    }
    roll.stride = factor * roll.formula.multiplier;
}

} // namespace

double Shortlist::getLimit(int points) const {
    const auto asEasy =
        std::ranges::find_if(frontier_, [&](const ScoredRoll& each) { return each.effort.points <= points; });
    if (best_.size() < capacity_ || asEasy == frontier_.end()) {
        return std::numeric_limits<double>::max();
    }
    return std::max(limitToBeat(best_.back(), points), limitToBeat(*asEasy, points));
}

void Shortlist::offer(TermStack& stack, std::int64_t multiplier, const Placement& placement) {
    const Formula formula{stack.listTerms(), multiplier, placement.offset};
    ScoredRoll roll{.formula = simplify(formula, maySubtract_), .loss = placement.loss};
    roll.effort = measureEffort(roll.formula);
    if (placement.offset + (multiplier * stack.getStats().low) < 0) {
        roll.effort.points += pointsForGoingNegative;
    }
    work_.spend(std::uint64_t{300} << std::min<std::size_t>(formula.terms.size(), 6));
    if (roll.loss.error > getLimit(roll.effort.points)) {
        return;
    }
    storePmf(roll, stack.getPmf());
    work_.spend(20 * (best_.size() + roll.pmf.size()));
    addToBest(roll);
    addToFrontier(roll);
}

void Shortlist::addToBest(const ScoredRoll& roll) {
    const auto duplicate = std::ranges::find_if(
        best_, [&](const ScoredRoll& each) { return each.stride == roll.stride && isSamePmf(each.pmf, roll.pmf); });
    if (duplicate != best_.end()) {
        if (!isBetter(roll, *duplicate)) {
            return;
        }
        best_.erase(duplicate);
    }
    best_.insert(std::ranges::upper_bound(best_, roll, isBetter), roll);
    if (best_.size() > capacity_) {
        best_.pop_back();
    }
}

void Shortlist::addToFrontier(const ScoredRoll& roll) {
    const auto dominates = [](const ScoredRoll& a, const ScoredRoll& b) {
        return !isBetter(b, a) && a.effort.points <= b.effort.points;
    };
    if (std::ranges::none_of(frontier_, [&](const ScoredRoll& each) { return dominates(each, roll); })) {
        std::erase_if(frontier_, [&](const ScoredRoll& each) { return dominates(roll, each); });
        frontier_.insert(std::ranges::upper_bound(frontier_, roll, isBetter), roll);
    }
}

} // namespace dice::detail::fit
