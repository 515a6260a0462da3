// A pool of k dice whose sizes multiply to P, read as digits, is flat on 1..P. Rerolling it over U, the last multiple
// of N, and dividing leaves it flat on 1..N at k P / U dice on average. A die that shares a factor with N can stay out
// of the pool: it gives that factor as a digit of its own and is never rerolled. The search tries each set of such dice
// with each pool for what they leave, and drops a branch once its dice alone outnumber the best average. A pool always
// exists with little more than log N dice, so only sets of about that many are seen.
#include "range/even_plan.hpp"

#include "range/wide.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace dice::detail {
namespace {

/// Lower is better. Of equal averages, no reroll and then the smallest dice leave the least arithmetic.
struct EvenCost {
    double averageDice = 0;
    bool rerolls = false;
    double faces = 1; ///< The product of all the sizes.

    bool operator<(const EvenCost& other) const {
        return std::tie(averageDice, rerolls, faces) < std::tie(other.averageDice, other.rerolls, other.faces);
    }
};

/// Adds the steps that turn a number flat on 1..`have` into one flat on 1..`want`. Returns the tries on average.
double narrow(std::vector<EvenStep>& steps, std::int64_t have, std::int64_t want) {
    const std::int64_t usable = have - have % want;
    if (usable < have) {
        steps.emplace_back(RerollOver{usable});
    }
    if (usable > want) {
        steps.emplace_back(DivideBy{usable / want});
    }
    return static_cast<double>(have) / static_cast<double>(usable);
}

/// A plan that always exists: as many of one die as it takes, with the first cut down if they would pass 64 bits.
EvenPlan planWithOneSize(std::int64_t values, int size) {
    std::int64_t lowerFaces = 1;
    std::size_t lowerDice = 0;
    for (; Wide{lowerFaces} * size < values; ++lowerDice) {
        lowerFaces *= size;
    }
    const std::int64_t firstFaces = std::min<std::int64_t>(size, INT64_MAX / lowerFaces);
    EvenPlan plan;
    plan.steps.emplace_back(NextDigit{size, size});
    const double diceEachTry = narrow(plan.steps, size, firstFaces) + static_cast<double>(lowerDice);
    plan.steps.resize(plan.steps.size() + lowerDice, NextDigit{size, size});
    plan.averageDice = diceEachTry * narrow(plan.steps, firstFaces * lowerFaces, values);
    return plan;
}

class EvenSearch {
public:
    EvenSearch(std::int64_t values, const std::vector<int>& sizes)
        : sizes_(sizes.rbegin(), sizes.rend()), best_(planWithOneSize(values, sizes.back())),
          bestCost_{.averageDice = best_.averageDice * (1 + 1e-12)} { // It gives way to a plan as good.
        tryOwnDigits(values, 0, 1);
        best_.isFewest = setsLeft_ > 0;
    }

    [[nodiscard]] const EvenPlan& best() const { return best_; }

private:
    [[nodiscard]] bool mayBeatBest(std::size_t moreDice) const {
        return setsLeft_ > 0 && static_cast<double>(ownDigits_.size() + moreDice) <= bestCost_.averageDice;
    }

    /// Finishes `ownDigits_`, which leave `values` to be chosen among, with a pool or with more of their kind.
    void tryOwnDigits(std::int64_t values, std::size_t firstSize, double faces) {
        --setsLeft_;
        std::size_t fewest = 0;
        for (Wide reach = 1; reach < values; reach *= sizes_.front()) {
            ++fewest;
        }
        if (values == 1) {
            consider(1, 1, faces);
            return;
        }
        for (std::size_t dice = fewest; mayBeatBest(dice); ++dice) {
            tryPools({.values = values, .dice = dice, .ownFaces = faces}, 0, 1);
        }
        for (std::size_t i = firstSize; i < sizes_.size() && mayBeatBest(fewest); ++i) {
            const auto shared = static_cast<int>(std::gcd(values, sizes_[i]));
            if (shared > 1) {
                ownDigits_.push_back({sizes_[i], shared});
                tryOwnDigits(values / shared, i, faces * sizes_[i]);
                ownDigits_.pop_back();
            }
        }
    }

    struct PoolWanted {
        std::int64_t values;
        std::size_t dice;
        double ownFaces;
    };

    void tryPools(const PoolWanted& wanted, std::size_t firstSize, std::int64_t faces) {
        if (pool_.size() == wanted.dice) {
            consider(faces, wanted.values, wanted.ownFaces);
            return;
        }
        for (std::size_t i = firstSize; i < sizes_.size() && mayBeatBest(wanted.dice); ++i) {
            --setsLeft_;
            const Wide grown = Wide{faces} * sizes_[i];
            Wide reach = grown;
            for (std::size_t dice = pool_.size() + 1; dice < wanted.dice && reach < wanted.values; ++dice) {
                reach *= sizes_[i];
            }
            if (reach < wanted.values) {
                return;
            }
            if (grown <= INT64_MAX) {
                pool_.push_back(sizes_[i]);
                tryPools(wanted, i, static_cast<std::int64_t>(grown));
                pool_.pop_back();
            }
        }
    }

    void consider(std::int64_t poolFaces, std::int64_t poolValues, double ownFaces) {
        const std::int64_t usable = poolFaces - poolFaces % poolValues;
        // One division, so that equal averages compare equal.
        const Wide dice = Wide{usable} * std::ssize(ownDigits_) + Wide{poolFaces} * std::ssize(pool_);
        const EvenCost cost{.averageDice = static_cast<double>(dice) / static_cast<double>(usable),
                            .rerolls = usable < poolFaces,
                            .faces = ownFaces * static_cast<double>(poolFaces)};
        if (!(cost < bestCost_)) {
            return;
        }
        bestCost_ = cost;
        best_ = {.averageDice = cost.averageDice};
        // The largest dice go last, where a d100 reads as tens and units.
        std::for_each(pool_.rbegin(), pool_.rend(), [&](int size) { best_.steps.emplace_back(NextDigit{size, size}); });
        narrow(best_.steps, poolFaces, poolValues);
        best_.steps.insert(best_.steps.end(), ownDigits_.rbegin(), ownDigits_.rend());
    }

    std::vector<int> sizes_; ///< Largest first.
    EvenPlan best_;
    EvenCost bestCost_;
    std::vector<NextDigit> ownDigits_;
    std::vector<int> pool_;
    std::int64_t setsLeft_ = maxEvenSets;
};

} // namespace

EvenPlan planEvenRoll(std::int64_t values, const std::vector<int>& sizes) {
    return EvenSearch(values, sizes).best();
}

} // namespace dice::detail
