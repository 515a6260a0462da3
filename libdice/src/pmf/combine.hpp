// Arithmetic on independent rolls. Each function throws Faulted if some outcome meets a fault.
#pragma once

#include "pmf/pmf.hpp"

namespace dice::detail::pmf {

/// The odds of `left op right`, by the cheapest method that applies.
PmfPtr combine(Budget& budget, Operator op, const PmfPtr& left, const PmfPtr& right);
/// The same, from every pair of values.
PmfPtr combinePairs(Budget& budget, Operator op, const Pmf& left, const Pmf& right);

PmfPtr convolve(Budget& budget, const PmfPtr& left, const PmfPtr& right);
/// The sum of `count` rolls.
PmfPtr convolutionPower(Budget& budget, const PmfPtr& die, std::int64_t count);

/// The weights, out of the product of the two totals, with which one roll is below and level with another.
struct OrderWeights {
    Natural less;
    Natural equal;
};
OrderWeights orderWeights(const Pmf& left, const Pmf& right);

} // namespace dice::detail::pmf
