// Any operator can be applied to every pair of values, in quadratic time. Comparisons, `min` and `max` take linear
// time: they merge the two sorted lists of values while keeping a cumulative weight.
#include "pmf/combine.hpp"

#include "pmf/accumulator.hpp"

#include <limits>

namespace dice::detail::pmf {
namespace {

Cost pairCost(const Pmf& left, const Pmf& right) {
    return productCost(real(left.weights.width()), real(right.weights.width()));
}

void payForOnePass(Budget& budget, const Pmf& left, const Pmf& right) {
    const Cost cost = real(left.size() + right.size()) * (30 + 2 * pairCost(left, right));
    budget.require(cost);
    budget.spend(cost);
}

PmfPtr compared(Budget& budget, Operator relation, const Pmf& left, const Pmf& right) {
    payForOnePass(budget, left, right);
    const auto [less, equal] = orderWeights(left, right);
    const Natural total = left.total * right.total;
    Natural yes;
    if (holds(relation, 0, 1)) {
        yes += less;
    }
    if (holds(relation, 0, 0)) {
        yes += equal;
    }
    if (holds(relation, 1, 0)) {
        yes += total - less - equal;
    }
    return bernoulli(budget, yes, total);
}

/// Adds, for each value of `winner`, the weight of the outcomes in which `value RELATION loser` holds.
void addWins(Accumulator& accumulator, const Pmf& winner, Operator relation, const Pmf& loser) {
    const bool upwards = holds(relation, 1, 0);
    const auto nth = [&](const Pmf& pmf, std::size_t i) { return upwards ? i : pmf.size() - 1 - i; };
    Natural beaten;
    std::size_t passed = 0;
    for (std::size_t i = 0; i < winner.size(); ++i) {
        const std::int64_t value = winner.values[nth(winner, i)];
        for (; passed < loser.size() && holds(relation, value, loser.values[nth(loser, passed)]); ++passed) {
            beaten += loser.weights[nth(loser, passed)];
        }
        addProduct(accumulator[value], winner.weights[nth(winner, i)], beaten);
    }
}

PmfPtr extreme(Budget& budget, bool highest, const Pmf& left, const Pmf& right) {
    payForOnePass(budget, left, right);
    Accumulator accumulator(budget, left.total * right.total);
    addWins(accumulator, left, highest ? Operator::GreaterEqual : Operator::LessEqual, right);
    addWins(accumulator, right, highest ? Operator::Greater : Operator::Less, left);
    return accumulator.finish();
}

PmfPtr negated(Budget& budget, const Pmf& pmf) {
    MeteredVector<std::int64_t> values(pmf.size(), budget);
    Weights weights(budget, pmf.size(), pmf.weights.width());
    for (std::size_t i = 0; i < pmf.size(); ++i) {
        values[pmf.size() - 1 - i] = -pmf.values[i];
        store(weights[pmf.size() - 1 - i], pmf.weights[i]);
    }
    return makePmf(budget, std::move(values), std::move(weights), pmf.total);
}

} // namespace

OrderWeights orderWeights(const Pmf& left, const Pmf& right) {
    OrderWeights result;
    Natural below;
    std::size_t passed = 0;
    for (std::size_t i = 0; i < right.size(); ++i) {
        for (; passed < left.size() && left.values[passed] < right.values[i]; ++passed) {
            below += left.weights[passed];
        }
        result.less += below * Natural(right.weights[i]);
        if (passed < left.size() && left.values[passed] == right.values[i]) {
            result.equal += Natural(left.weights[passed]) * Natural(right.weights[i]);
        }
    }
    return result;
}

PmfPtr combinePairs(Budget& budget, Operator op, const Pmf& left, const Pmf& right) {
    // A lower bound on the size of the result: at any size that fits in memory, over a sixth of all products differ.
    const double outcomes = op == Operator::Multiply ? real(left.size()) * real(right.size()) / 6 : 0;
    budget.require(0, pmfBytes(2 * outcomes, real(left.total.width()) + 2));
    return mappedPairs(budget, left, right, [op](std::int64_t a, std::int64_t b) { return checked(op, a, b); });
}

PmfPtr combine(Budget& budget, Operator op, const PmfPtr& left, const PmfPtr& right) {
    if (op == Operator::Add) {
        return convolve(budget, left, right);
    }
    if (op == Operator::Subtract && right->min() != std::numeric_limits<std::int64_t>::min()) {
        return convolve(budget, left, negated(budget, *right));
    }
    if (op == Operator::Min || op == Operator::Max) {
        return extreme(budget, op == Operator::Max, *left, *right);
    }
    return op >= Operator::Equal ? compared(budget, op, *left, *right) : combinePairs(budget, op, *left, *right);
}

} // namespace dice::detail::pmf
