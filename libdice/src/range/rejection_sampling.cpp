// Finds the cheapest way to roll a uniform number from 1 to N by rejection sampling.
//
// A pool of k dice whose sizes multiply to P, read as the digits of a mixed-radix number, is uniform on 1..P. Rejecting
// results over U, the largest multiple of N, and dividing makes it uniform on 1..N, at k P / U dice on average. A die
// whose size shares a factor with N can instead supply that factor as an exact digit, which is never rerolled. A branch
// and bound tries each set of exact digits with each pool for the remaining factor, and prunes once the dice alone
// outnumber the best average. Some pool has little more than log N dice, so only sets of about that many are tried.
#include "range/rejection_sampling.hpp"

#include "range/change_making.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace dice::detail::range {
namespace {

/// Lower is better. Ties in the average go to a plan with no reroll, and then to the smallest dice.
struct EvenCost {
    double averageDice = 0;
    bool rerolls = false;
    double faces = 1; ///< The product of all the sizes.

    bool operator<(const EvenCost& other) const {
        return std::tie(averageDice, rerolls, faces) < std::tie(other.averageDice, other.rerolls, other.faces);
    }
};

/// Adds the steps that turn a uniform number in 1..`have` into one in 1..`want`. Returns the mean number of tries.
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

/// A plan that always exists, using one size. If the number would pass 64 bits, the first die is narrowed first.
EvenPlan planWithOneSize(std::int64_t values, int size) {
    std::int64_t lowerFaces = 1;
    std::size_t lowerDice = 0;
    for (; Int128{lowerFaces} * size < values; ++lowerDice) {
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
          bestCost_{.averageDice = best_.averageDice * (1 + 1e-12)} { // so that an equally good plan replaces it
        tryExactDigits(values, 0, 1);
        best_.isFewest = setsLeft_ > 0;
    }

    [[nodiscard]] const EvenPlan& best() const { return best_; }

private:
    [[nodiscard]] bool mayBeatBest(std::size_t moreDice) const {
        return setsLeft_ > 0 && static_cast<double>(exactDigits_.size() + moreDice) <= bestCost_.averageDice;
    }

    /// Completes `exactDigits_`, which leave a factor of `values` to supply, with a pool or with more exact digits.
    void tryExactDigits(std::int64_t values, std::size_t firstSize, double faces) {
        --setsLeft_;
        std::size_t fewest = 0;
        for (Int128 reach = 1; reach < values; reach *= sizes_.front()) {
            ++fewest;
        }
        if (values == 1) {
            consider(1, 1, faces);
            return;
        }
        for (std::size_t dice = fewest; mayBeatBest(dice); ++dice) {
            tryPools({.values = values, .dice = dice, .exactFaces = faces}, 0, 1);
        }
        for (std::size_t i = firstSize; i < sizes_.size() && mayBeatBest(fewest); ++i) {
            const auto shared = static_cast<int>(std::gcd(values, sizes_[i]));
            if (shared > 1) {
                exactDigits_.push_back({sizes_[i], shared});
                tryExactDigits(values / shared, i, faces * sizes_[i]);
                exactDigits_.pop_back();
            }
        }
    }

    struct PoolWanted {
        std::int64_t values;
        std::size_t dice;
        double exactFaces;
    };

    /// Extends `pool_`, whose sizes multiply to `faces`, in every way to `wanted.dice` dice.
    void tryPools(const PoolWanted& wanted, std::size_t firstSize, std::int64_t faces) {
        if (pool_.size() == wanted.dice) {
            consider(faces, wanted.values, wanted.exactFaces);
            return;
        }
        for (std::size_t i = firstSize; i < sizes_.size() && mayBeatBest(wanted.dice); ++i) {
            --setsLeft_;
            const Int128 grown = Int128{faces} * sizes_[i];
            Int128 reach = grown;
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

    void consider(std::int64_t poolFaces, std::int64_t poolValues, double exactFaces) {
        const std::int64_t usable = poolFaces - poolFaces % poolValues;
        // One division, so that equal averages compare equal.
        const Int128 dice = Int128{usable} * std::ssize(exactDigits_) + Int128{poolFaces} * std::ssize(pool_);
        const EvenCost cost{.averageDice = static_cast<double>(dice) / static_cast<double>(usable),
                            .rerolls = usable < poolFaces,
                            .faces = exactFaces * static_cast<double>(poolFaces)};
        if (!(cost < bestCost_)) {
            return;
        }
        bestCost_ = cost;
        best_ = {.averageDice = cost.averageDice};
        // The largest dice go last, where a d100 reads as tens and units.
        std::for_each(pool_.rbegin(), pool_.rend(), [&](int size) { best_.steps.emplace_back(NextDigit{size, size}); });
        narrow(best_.steps, poolFaces, poolValues);
        best_.steps.insert(best_.steps.end(), exactDigits_.rbegin(), exactDigits_.rend());
    }

    std::vector<int> sizes_; ///< Largest first.
    EvenPlan best_;
    EvenCost bestCost_;
    std::vector<NextDigit> exactDigits_;
    std::vector<int> pool_;
    std::int64_t setsLeft_ = maxEvenSets;
};

} // namespace

EvenPlan planEvenRoll(std::int64_t values, const std::vector<int>& sizes) {
    return EvenSearch(values, sizes).best();
}

} // namespace dice::detail::range
