// Finds the cheapest way to roll a uniform number from 1 to N by rejection sampling.
//
// A pool of k dice whose sizes multiply to P, read as the digits of a mixed-radix number, is uniform on 1..P. Rejecting
// results over U, the largest multiple of N, and dividing makes it uniform on 1..N, at k P / U dice on average. A die
// whose size shares a factor with N can instead supply that factor as an exact digit, which is never rerolled. A branch
// and bound tries each set of exact digits with each pool for the remaining factor, and prunes once the dice alone
// outnumber the best average. Some pool has little more than log N dice, so only sets of about that many are tried.
#include "range/change_making.hpp"
#include "range/sizes.hpp"
#include "support/strings.hpp"

#include <dice/solver.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <variant>
#include <vector>

namespace dice::detail::range {
namespace {

/// Rolls a die as the next lower digit, in base `values`. That divides `size`, and the face is divided down to it.
struct NextDigit {
    int size;
    int values;
};

/// Starts again if the number so far is over `highest`.
struct RerollOver {
    std::int64_t highest;
};

/// Divides the number so far, rounding up.
struct DivideBy {
    std::int64_t divisor;
};

using EvenStep = std::variant<NextDigit, RerollOver, DivideBy>;

/// How to roll a uniform number. After each step, the number so far is uniform from 1 to some bound.
struct EvenPlan {
    std::vector<EvenStep> steps;
    double averageDice = 0;
    bool isFewest = true;
};

/// The most sets of dice that the search tries. The standard sizes need far fewer, at any width.
constexpr std::int64_t maxEvenSets = 5'000'000;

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

/// Finds the plan for 1 to `values` that rolls the fewest dice on average. `sizes` is not empty, and is smallest first.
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

/// One digit of the number being built, in both forms. Digits start at 1, as dice do.
struct WrittenDigit {
    std::string notation;
    std::string words;
    std::int64_t place = 1;
    bool endsInCondition = false;

    /// The notation, for a `+` or `-` to follow. `d8r>7-1` would parse as meant, but people misread it.
    [[nodiscard]] std::string operand() const { return endsInCondition ? '(' + notation + ')' : notation; }
};

/// Writes a plan in two forms: dice notation, and instructions for a person to follow.
class EvenWriter {
public:
    void operator()(const NextDigit& digit) {
        for (WrittenDigit& higher : digits_) {
            higher.place *= digit.values;
        }
        const std::string die = 'd' + std::to_string(digit.size);
        const std::string ratio = std::to_string(digit.size / digit.values);
        digits_.push_back(digit.size == digit.values ? WrittenDigit{die, die}
                                                     : WrittenDigit{"ceil(" + die + '/' + ratio + ')',
                                                                    '(' + die + " / " + ratio + ", rounded up)"});
        ++diceCount_;
    }

    void operator()(const RerollOver& reroll) {
        const std::string highest = std::to_string(reroll.highest);
        const std::string number = gather();
        clauses_.push_back("start again if it is over " + highest);
        digits_ = {{.notation = asOneDie(number) + "r>" + highest, .words = soFar, .endsInCondition = true}};
    }

    void operator()(const DivideBy& division) {
        const std::string divisor = std::to_string(division.divisor);
        const std::string number = gather();
        clauses_.push_back("divide by " + divisor + " and round up");
        digits_ = {{"ceil(" + asOneDie(number) + '/' + divisor + ')', soFar}};
    }

    /// Returns the finished roll, shifted so that its lowest value is `min` instead of 1.
    EvenRoll finish(std::int64_t min) {
        if (digits_.empty()) {
            return {.expression = std::to_string(min),
                    .instructions = "Roll nothing: take " + std::to_string(min) + '.'};
        }
        std::string expression = gather();
        if (min != 1) {
            const std::string distance = std::to_string(std::abs(min - 1));
            expression =
                (digits_.size() == 1 ? digits_.front().operand() : expression) + (min > 1 ? '+' : '-') + distance;
            clauses_.push_back((min > 1 ? "add " : "subtract ") + distance);
        }
        return {.expression = expression, .instructions = support::join(clauses_, "; ") + '.', .diceCount = diceCount_};
    }

private:
    static constexpr const char* soFar = "that";

    static std::string asOneDie(const std::string& notation) {
        return notation.find_first_not_of("d0123456789") == std::string::npos ? notation : '(' + notation + ')';
    }

    /// Returns the notation for all the digits as one number. Adds an instruction to roll them, if none has yet.
    std::string gather() {
        std::string notation;
        std::string words;
        for (const WrittenDigit& digit : std::span(digits_).first(digits_.size() - 1)) {
            notation += std::to_string(digit.place) + "*(" + digit.operand() + "-1)+";
            words += std::to_string(digit.place) + " x (" + digit.words + " - 1) + ";
        }
        if (digits_.back().words != soFar) {
            clauses_.push_back((clauses_.empty() ? "Roll " : "then roll ") + words + digits_.back().words);
        }
        return notation + digits_.back().notation;
    }

    std::vector<WrittenDigit> digits_;
    std::vector<std::string> clauses_;
    int diceCount_ = 0;
};

} // namespace
} // namespace dice::detail::range

dice::EvenRoll dice::findEvenRoll(const Range& range, const SolverOptions& options) {
    using namespace detail::range;
    const EvenPlan plan = EvenSearch(range.getWidth() + 1, checkedSizes(options.sizes)).best();
    EvenWriter writer;
    for (const EvenStep& step : plan.steps) {
        std::visit(writer, step);
    }
    EvenRoll roll = writer.finish(range.getMin());
    const auto width = static_cast<double>(range.getWidth());
    roll.averageDice = plan.averageDice;
    roll.mean = static_cast<double>(range.getMin() + range.getMax()) / 2;
    roll.standardDeviation = std::sqrt(width * (width + 2) / 12);
    roll.isFewest = plan.isFewest;
    return roll;
}
