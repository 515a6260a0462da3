// Finds the rolls with exactly a curve's odds, among far more than could be tried one by one, by matching cumulants.
//
// Width and cumulants add up over independent terms, and the third cumulant (here, the skew) of plain dice is 0. So the
// skews of the modified terms must add up to the curve's, and with the candidates sorted by skew, the last term is
// found by binary search. The width and the variance that remain then leave very few sets of plain dice. Full odds are
// computed only for a sum whose fourth cumulant matches too.
#include "fit/search.hpp"
#include "fit/term.hpp"

#include <algorithm>
#include <cmath>

namespace dice::detail::fit {
namespace {

/// How far a cumulant may be off, in units of the curve's standard deviation. Nine saved digits are enough.
constexpr double cumulantTolerance = 1e-7;
constexpr double distanceTolerance = 1e-7;

SummaryStats statsOf(const Curve& curve, std::int64_t stride) {
    const auto slotOf = [&](std::size_t index) { return (curve.values[index] - curve.values.front()) / stride; };
    const auto momentAbout = [&](double centre, int power) {
        double sum = 0;
        for (std::size_t index = 0; index < curve.values.size(); ++index) {
            sum += curve.chances[index] * std::pow(static_cast<double>(slotOf(index)) - centre, power);
        }
        return sum;
    };
    const double mean = momentAbout(0, 1);
    const double variance = momentAbout(mean, 2);
    return {.high = slotOf(curve.values.size() - 1),
            .mean = mean,
            .variance = variance,
            .skew = momentAbout(mean, 3),
            .kurtosis = momentAbout(mean, 4) - (3 * variance * variance)};
}

class CumulantMatcher {
public:
    CumulantMatcher(SearchContext& search, const Objective& objective, const Curve& curve,
                    std::span<const CandidateTerm> candidates)
        : search_(search), stack_(search.stack), objective_(objective),
          goal_(statsOf(curve, objective.getMultiplier())),
          curve_(curve, ValueLattice::through(curve.values.front(), objective.getMultiplier())),
          varianceSlack_(cumulantTolerance * goal_.variance), skewSlack_(varianceSlack_ * std::sqrt(goal_.variance)) {
        for (const CandidateTerm& candidate : candidates) {
            if (hasRoomFor(candidate)) {
                candidates_.push_back(&candidate);
            }
        }
        std::ranges::stable_sort(candidates_, {}, [](const CandidateTerm* candidate) { return candidate->term.count; });
        for (const CandidateTerm* candidate : candidates_) {
            skews_.push_back(
                {candidate->stats.skew, skews_.size(), candidate->term.count, candidate->stats.getWidth()});
        }
        std::ranges::stable_sort(skews_, {}, &Skew::skew);
        search.work.spend((100 * candidates.size()) + (200 * curve.values.size()));
    }

    /// Adds `count` more candidates, from `first` on. They go in order of dice, so the loops are over the few small
    /// ones.
    void addCandidates(std::size_t first, int count) {
        if (count == 0) {
            if (std::abs(getMissingSkew()) <= skewSlack_) {
                addPlainDice(search_.sizes.size());
            }
        } else if (count == 1) {
            addLastCandidate(first);
        } else {
            const int mostDice = (search_.maxDice - stack_.getDice()) / count;
            for (std::size_t index = first; index < candidates_.size() && candidates_[index]->term.count <= mostDice;
                 ++index) {
                addCandidate(index, count);
            }
        }
    }

private:
    /// A candidate's sort key. All symmetric terms tie at 0, so the fields that rule out most of them are copied here.
    struct Skew {
        double skew;
        std::size_t index; ///< Its position in `candidates_`.
        int dice;
        std::int64_t width;
    };

    [[nodiscard]] double getMissingSkew() const { return goal_.skew - stack_.getStats().skew; }

    void addCandidate(std::size_t index, int count) {
        search_.work.spend(8);
        if (hasRoomFor(*candidates_[index], count - 1) && !search_.work.isExhausted()) {
            stack_.push(*candidates_[index]);
            addCandidates(index, count - 1);
            stack_.pop();
        }
    }

    void addLastCandidate(std::size_t first) {
        const double missing = getMissingSkew();
        const int diceLeft = search_.maxDice - stack_.getDice();
        const std::int64_t widthLeft = goal_.getWidth() - stack_.getStats().getWidth();
        const auto start = std::ranges::lower_bound(skews_, missing - skewSlack_, {}, &Skew::skew);
        auto next = start;
        for (; next != skews_.end() && next->skew <= missing + skewSlack_; ++next) {
            if (next->dice <= diceLeft && next->index >= first && next->width <= widthLeft) {
                addCandidate(next->index, 1);
            }
        }
        search_.work.spend(50 + static_cast<std::uint64_t>(next - start));
    }

    [[nodiscard]] bool hasRoomFor(const CandidateTerm& candidate, int termsToCome = 0) const {
        const SummaryStats& stats = stack_.getStats();
        const int leastEffortToCome = termsToCome * (1 + kindComplexity + modifierComplexity);
        return stack_.getDice() + candidate.term.count + termsToCome <= search_.maxDice &&
               stats.getWidth() + candidate.stats.getWidth() <= goal_.getWidth() &&
               stats.variance + candidate.stats.variance <= goal_.variance + varianceSlack_ &&
               search_.countPoints(objective_) + candidate.complexity + candidate.term.count + leastEffortToCome <=
                   getMostPoints();
    }

    /// The most effort worth trying: once a roll meets the whole target, a harder one with the same odds is useless.
    [[nodiscard]] int getMostPoints() const {
        const std::vector<ScoredRoll>& best = search_.shortlist.getBest();
        return !best.empty() && best.front().loss.error == 0 ? best.front().effort.points : anyComplexity;
    }

    /// Adds dice from the first `sizeCount` sizes, largest first. A die of size s adds s - 1 to the width, and s + 1
    /// times that to twelve times the variance.
    void addPlainDice(std::size_t sizeCount) {
        const auto width = static_cast<double>(goal_.getWidth() - stack_.getStats().getWidth());
        const double twelfths = 12 * (goal_.variance - stack_.getStats().variance);
        const double slack = 12 * varianceSlack_;
        if (std::abs(twelfths - std::round(twelfths)) > slack ||
            twelfths + slack < width * (search_.sizes.front() + 1)) {
            return;
        }
        if (width == 0 && twelfths <= slack) {
            verify();
        }
        const int diceLeft = search_.maxDice - stack_.getDice();
        for (std::size_t index = 0; index < sizeCount && search_.sizes[index] - 1 <= width; ++index) {
            const int size = search_.sizes[index];
            if (width <= diceLeft * (size - 1) && twelfths - slack <= width * (size + 1) &&
                !search_.work.isExhausted()) {
                stack_.pushDie(size);
                addPlainDice(index + 1);
                stack_.pop();
            }
        }
    }

    /// Offers the sum on the stack if it really has the curve's odds.
    void verify() {
        const double kurtosisSlack = 10 * varianceSlack_ * goal_.variance;
        if (std::abs(stack_.getStats().kurtosis - goal_.kurtosis) <= kurtosisSlack &&
            curve_.measure(stack_.getPmf(), curve_.getSlots().front(), search_.work) <= distanceTolerance) {
            const double limit = search_.shortlist.getLimit(search_.countPoints(objective_));
            if (objective_.lowerBound(stack_, {limit, -1}).ofRoll <= limit) {
                search_.offerSum(objective_, limit);
            }
        }
    }

    SearchContext& search_;
    TermStack& stack_;
    const Objective& objective_;
    SummaryStats goal_;
    TotalVariation curve_;
    double varianceSlack_;
    double skewSlack_;
    std::vector<const CandidateTerm*> candidates_;
    std::vector<Skew> skews_; ///< Sorted by skew.
};

} // namespace

void searchForExactFits(SearchContext& search, const Objective& objective, const Curve& curve,
                        std::span<const CandidateTerm> candidates, int count) {
    CumulantMatcher(search, objective, curve, candidates).addCandidates(0, count);
}

} // namespace dice::detail::fit
